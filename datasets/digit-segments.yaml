description: scikit-learn's handwritten digits, labelled with the seven display segments that show each.
n_labels: 7
generator: digit_segments
citation: E. Alpaydin, C. Kaynak. Optical Recognition of Handwritten Digits. UCI Machine Learning Repository,
  1998.
