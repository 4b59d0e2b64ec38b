# @package methods.mlrwknn
_target_: mlknn_rw.MLRWKNN
_label_: MLRWKNN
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
