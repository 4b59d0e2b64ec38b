_target_: mlknn_rw.COCOA
_label_: COCOA ({base})
estimator:
  _target_: mlknn_rw.MLkNN
  n_neighbors: 10
  smoothing: 1.0
  ties: first_if_registered
  scale: null
  categorical_features: null
  search: exact
n_couplings: 10
scale: standard
random_state: from_fold
