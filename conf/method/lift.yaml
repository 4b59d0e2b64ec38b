_target_: mlknn_rw.TunedThresholds
_label_: LIFT (searched, tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: standard}
    - {_target_: mlknn_rw.LIFT, ratio: 0.1, n_rounds: 10, random_state: from_fold}
param_grid:
  lift__C: [1, 30]
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
