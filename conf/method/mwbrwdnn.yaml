# @package methods.mwbrwdnn
_target_: mlknn_rw.MWBRWDNN
_label_: MWBRWDNN
_reconstruction_: true
n_neighbors: 5
beta: 8.0
learning_rate: 0.1
n_steps: 30
scale: standard
categorical_features: null
ties: first_if_registered
