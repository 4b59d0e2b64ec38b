description: Synthetic numeric and categorical features, with imbalanced labels.
domain: synthetic
n_labels: 5
statistics:
  {rows: 400, features: 12, nominal: 6, rows_with_no_label: 90,
   cardinality: 1.09, mean_ir: 3.4, mean_neg_pos: 6.55555556}
generator: synthetic_mixed
arguments:
  seed: 3
  rows: 400
  frequencies: [0.45, 0.3, 0.18, 0.1, 0.06]
