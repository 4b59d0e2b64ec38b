_target_: mlknn_rw.RAkEL
_label_: RAkEL ({base})
estimator:
  _target_: mlknn_rw.MLkNN
  n_neighbors: 10
  smoothing: 1.0
  ties: first_if_registered
  scale: standard
  categorical_features: null
  search: exact
subset_size: 3
n_estimators: null
random_state: from_fold
