_target_: mlknn_rw.MLRWR
_label_: ML-RWR
_reconstruction_: true
_note_: Its k and restart probability were the nearest of nine settings to the printed yeast row.
n_neighbors: 10
restart: 0.8
scale: null
categorical_features: from_data
ties: first_if_registered
