description: Synthetic numeric features on unequal scales, with imbalanced labels.
domain: synthetic
n_labels: 6
statistics:
  {rows: 500, features: 16, nominal: 0, rows_with_no_label: 163,
   cardinality: 1.15, mean_ir: 3.44444444, mean_neg_pos: 7.61111111}
generator: synthetic_dense
arguments:
  seed: 1
  rows: 500
  frequencies: [0.4, 0.3, 0.2, 0.12, 0.08, 0.05]
