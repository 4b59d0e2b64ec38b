_target_: mlknn_rw.MLkNN
_label_: ML-kNN
n_neighbors: 10
smoothing: 1.0
ties: mulan_if_registered
scale: range
categorical_features: from_data
search: exact
