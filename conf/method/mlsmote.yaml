_target_: mlknn_rw.ResampledClassifier
_label_: ML-SMOTE ({base})
sampler:
  _target_: mlknn_rw.MLSMOTE
  n_neighbors: 5
  label_rule: half
  scale: range
  categorical_features: from_data
  ties: first_if_registered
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
