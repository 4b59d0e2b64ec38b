description: News stories from RCV1, reduced to 500 features, labelled with topics.
domain: text
n_labels: 103
statistics:
  {rows: 6000, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.46216667, mean_ir: 54.0807025, mean_neg_pos: 679.260408}
files:
- name: reuters-k500.arff
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/reuters-k500.arff
  sha256: 5c46dd9db9cda3e0c61c0c686449d02c28c821c97a9fae3e4748d2f5224425aa
- name: reuters-k500.xml
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/reuters-k500.xml
  sha256: 2e83bb0ae7abe26e8e3639f81e5eb91ee54079dd5373481f56e223c5848b37c1
citation: 'D. D. Lewis, Y. Yang, T. G. Rose, F. Li. RCV1: a new benchmark collection for text categorization research,
  2004.'
