_target_: mlknn_rw.BRkNN
_label_: BRkNN
n_neighbors: 10
ties: all
scale: range
categorical_features: from_data
search: exact
