description: Synthetic sparse bags of words, with imbalanced labels.
domain: synthetic
n_labels: 8
statistics:
  {rows: 600, features: 200, nominal: 0, rows_with_no_label: 160,
   cardinality: 1.23, mean_ir: 3.61770833, mean_neg_pos: 9.33630952}
generator: synthetic_sparse
arguments:
  seed: 2
  rows: 600
  frequencies: [0.35, 0.25, 0.2, 0.15, 0.1, 0.08, 0.06, 0.04]
