description: Web pages as bags of words, labelled with tags.
domain: text
n_labels: 983
statistics:
  {rows: 16105, features: 500, nominal: 500, rows_with_no_label: 14,
   cardinality: 19.0199938, mean_ir: 71.1338097, mean_neg_pos: 175.383373}
files:
- name: delicious.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/delicious/delicious.arff
  sha256: b944de0bca910050c11d97eed57d17b073110ea3646a587f3d15d127cf581aab
- name: delicious.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/delicious/delicious.xml
  sha256: 4e0c0f93c7d86a39b9fca4aaefaa00e9428f2c80277732dfbf03ca48e2c14da2
official_split:
  train: first
  train_rows: 12920
citation: G. Tsoumakas, I. Katakis, I. Vlahavas. Effective and efficient multilabel classification in domains
  with large number of labels. ECML/PKDD 2008 Workshop on Mining Multidimensional Data.
