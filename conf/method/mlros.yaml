_target_: mlknn_rw.ResampledClassifier
_label_: ML-ROS ({base})
sampler:
  _target_: mlknn_rw.MLROS
  sampling_ratio: 0.1
  random_state: from_fold
estimator:
  _target_: mlknn_rw.MLkNN
  n_neighbors: 10
  smoothing: 1.0
  ties: first_if_registered
  scale: null
  categorical_features: null
  search: exact
scale: standard
