_target_: mlknn_rw.TunedThresholds
_label_: ECC over C4.5 (tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: range}
    - _target_: mlknn_rw.ECC
      estimator: {_target_: mlknn_rw.C45}
      n_chains: 10
      scale: null
      random_state: from_fold
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
