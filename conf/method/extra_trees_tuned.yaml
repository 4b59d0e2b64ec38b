# @package methods.extra_trees_tuned
_target_: mlknn_rw.TunedThresholds
_label_: Extra trees (tuned thresholds)
estimator:
  _target_: sklearn.ensemble.ExtraTreesClassifier
  n_estimators: 100
  n_jobs: 1
  random_state: from_fold
n_splits: 3
random_state: from_fold
