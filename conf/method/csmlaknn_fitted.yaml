_target_: mlknn_rw.CSMLAkNN
_label_: CS-MLAkNN (cost fitted to the table)
_note_: Its cost rule was chosen after seeing the printed tables.
_ranked_: false
n_neighbors: auto
min_neighbors: 3
max_neighbors: 20
inner_folds: 5
learn_weights: true
label_cost: fitted
beta: 8.0
learning_rate: 0.1
max_iter: 100
tol: 1.0e-6
patience: 6
smoothing: 1.0
scale: standard
categorical_features: null
random_state: from_fold
ties: first_if_registered
