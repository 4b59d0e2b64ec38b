# The estimator is mlrwknn.yaml's.
_target_: mlknn_rw.TunedThresholds
_label_: MLRWKNN (tuned cut)
estimator:
  _target_: mlknn_rw.MLRWKNN
  n_neighbors: auto
  alpha: 0.15
  sigma: null
  sigma_position: 1.0
  similarity: mixed
  scale: range
  categorical_features: from_data
  max_neighbors: 100
  walk: true
  search: exact
  ties: first_if_registered
n_splits: 3
micro_weight: 0.1
random_state: from_fold
