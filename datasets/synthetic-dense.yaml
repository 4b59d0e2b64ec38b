description: Synthetic numeric features on unequal scales, with imbalanced labels.
n_labels: 6
generator: synthetic_dense
arguments:
  seed: 1
  rows: 500
  frequencies: [0.4, 0.3, 0.2, 0.12, 0.08, 0.05]
