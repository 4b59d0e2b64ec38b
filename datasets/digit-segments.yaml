description: scikit-learn's handwritten digits, labelled with the seven display segments that show each.
domain: images
n_labels: 7
statistics:
  {rows: 1797, features: 64, nominal: 0, rows_with_no_label: 0,
   cardinality: 4.88981636, mean_ir: 1.37503937, mean_neg_pos: 0.525275151}
generator: digit_segments
citation: E. Alpaydin, C. Kaynak. Optical Recognition of Handwritten Digits. UCI Machine Learning Repository,
  1998.
