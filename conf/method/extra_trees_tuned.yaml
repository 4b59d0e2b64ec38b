_target_: mlknn_rw.TunedThresholds
_label_: Extra trees (tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: range}
    - _target_: sklearn.ensemble.ExtraTreesRegressor
      n_estimators: 100
      max_features: sqrt
      random_state: from_fold
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
