description: Synthetic numeric and categorical features, with imbalanced labels.
n_labels: 5
generator: synthetic_mixed
arguments:
  seed: 3
  rows: 400
  frequencies: [0.45, 0.3, 0.18, 0.1, 0.06]
