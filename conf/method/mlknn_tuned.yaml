_target_: mlknn_rw.TunedThresholds
_label_: ML-kNN (tuned thresholds)
estimator:
  _target_: mlknn_rw.MLkNN
  n_neighbors: 10
  smoothing: 1.0
  ties: mulan
  scale: standard
  categorical_features: from_data
  search: exact
n_splits: 3
random_state: from_fold
