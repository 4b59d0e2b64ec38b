_target_: mlknn_rw.TunedThresholds
_label_: Random forest (tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: range}
    # On 0/1 labels the regressor splits as the classifier does, and it is faster with many labels.
    - _target_: sklearn.ensemble.RandomForestRegressor
      n_estimators: 100
      max_features: sqrt
      random_state: from_fold
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
