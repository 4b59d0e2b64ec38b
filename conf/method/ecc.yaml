_target_: mlknn_rw.ECC
_label_: ECC ({base})
estimator:
  _target_: mlknn_rw.MLkNN
  n_neighbors: 10
  smoothing: 1.0
  ties: first_if_registered
  scale: null
  categorical_features: null
  search: exact
n_chains: 10
max_samples: 0.67
bootstrap: false
voting: soft
scale: standard
random_state: from_fold
