description: 5,000 pages of Yahoo's health directory, labelled with subdirectories.
domain: text
n_labels: 32
statistics:
  {rows: 5000, features: 612, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.6622, mean_ir: 326.870557, mean_neg_pos: 646.012187}
files:
- name: Health.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/Health.mat
  sha256: c60fc9fb960bd77a09961d84b29e9fa73a25445452742d5c784ffeae7f64075b
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
