_target_: sklearn.pipeline.make_pipeline
_label_: Logistic regression
_args_:
  - _target_: sklearn.preprocessing.MaxAbsScaler  # keeps sparse features sparse
  - _target_: sklearn.multiclass.OneVsRestClassifier
    estimator:
      _target_: sklearn.linear_model.LogisticRegression
      C: 1.0
      solver: liblinear
      intercept_scaling: 10  # liblinear penalises the intercept; this makes that slight
      random_state: 0
