_target_: mlknn_rw.TunedThresholds
_label_: Linear SVM (searched, tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: standard}
    - _target_: mlknn_rw.BinaryRelevance
      estimator: {_target_: sklearn.svm.LinearSVC, random_state: 0}
param_grid:
  unitscaler__scale: [standard, range]
  binaryrelevance__estimator__C: [0.1, 1, 10]
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
