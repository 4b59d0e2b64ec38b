description: 5,000 pages of Yahoo's arts directory, labelled with subdirectories.
domain: text
n_labels: 26
statistics:
  {rows: 5000, features: 462, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.636, mean_ir: 69.4485274, mean_neg_pos: 280.624199}
files:
- name: arts.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/arts.mat
  sha256: 978dfa84613f4bacf801f5292a31c7e8a40696b34a9c4c5b3514830d61f160d5
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
