_target_: mlknn_rw.TunedThresholds
_label_: MLP (searched, tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: standard}
    - {_target_: mlknn_rw.MLP, n_hidden: 256, alpha: 0.001, random_state: from_fold}
param_grid:
  unitscaler__scale: [standard, range]
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
