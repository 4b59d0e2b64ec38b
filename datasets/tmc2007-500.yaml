description: Aviation safety reports as bags of words, labelled with problem types.
domain: text
n_labels: 22
statistics:
  {rows: 28596, features: 500, nominal: 500, rows_with_no_label: 0,
   cardinality: 2.15792419, mean_ir: 15.1567291, mean_neg_pos: 25.7990989}
files:
- name: tmc2007-500.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/tmc2007/tmc2007-500.arff
  sha256: 3ea7e95dd80a78a3e7d521d77c3371bfef888da1d364b5a3bb71c7222ad7f013
- name: tmc2007-500.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/tmc2007/tmc2007-500.xml
  sha256: cb6a67c8ae72fd9b47d89f77aa5b7f6cafb4ba9c20b1124c65a95a3f2caec38d
official_split:
  train: first
  train_rows: 21519
citation: A. Srivastava, B. Zane-Ulman. Discovering recurring anomalies in text reports regarding complex space
  systems. IEEE Aerospace Conference 2005.
