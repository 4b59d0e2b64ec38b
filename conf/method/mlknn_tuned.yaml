# The estimator is mlknn.yaml's.
_target_: mlknn_rw.TunedThresholds
_label_: ML-kNN (tuned cut)
estimator:
  _target_: mlknn_rw.MLkNN
  n_neighbors: 10
  smoothing: 1.0
  ties: mulan_if_registered
  scale: range
  categorical_features: from_data
  search: exact
n_splits: 3
micro_weight: 0.1
random_state: from_fold
