_target_: mlknn_rw.MLkNN
_label_: ML-kNN (z-scored)
n_neighbors: 10
smoothing: 1.0
ties: first_if_registered
scale: standard
categorical_features: null
search: exact
