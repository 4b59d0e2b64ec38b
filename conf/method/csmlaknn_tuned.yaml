# The estimator is csmlaknn.yaml's.
_target_: mlknn_rw.TunedThresholds
_label_: CS-MLAkNN (tuned cut)
estimator:
  _target_: mlknn_rw.CSMLAkNN
  n_neighbors: auto
  min_neighbors: 3
  max_neighbors: 20
  inner_folds: 5
  learn_weights: true
  label_cost: paper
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
n_splits: 3
micro_weight: 0.1
random_state: from_fold
