_target_: mlknn_rw.TunedThresholds
_label_: Logistic regression (searched, tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: standard}
    - _target_: mlknn_rw.BinaryRelevance
      estimator:
        _target_: sklearn.linear_model.LogisticRegression
        solver: liblinear
        intercept_scaling: 10 # liblinear penalises the intercept; this makes that slight
        random_state: 0
param_grid:
  unitscaler__scale: [standard, range]
  binaryrelevance__estimator__C: [1, 10, 100]
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
