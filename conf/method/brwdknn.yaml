# @package methods.brwdknn
_target_: mlknn_rw.BRWDkNN
_label_: BRWDkNN
_reconstruction_: true
n_neighbors: 5
beta: 8.0
learning_rate: 0.1
max_iter: 30
scale: standard
categorical_features: null
ties: first_if_registered
