description: Synthetic sparse bags of words, with imbalanced labels.
n_labels: 8
generator: synthetic_sparse
arguments:
  seed: 2
  rows: 600
  frequencies: [0.35, 0.25, 0.2, 0.15, 0.1, 0.08, 0.06, 0.04]
