description: 5,000 pages of Yahoo's reference directory, labelled with subdirectories.
domain: text
n_labels: 33
statistics:
  {rows: 5000, features: 793, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.1694, mean_ir: 333.831261, mean_neg_pos: 716.299659}
files:
- name: ref.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/ref.mat
  sha256: 01abf568b544e57f0218209e100a9e4bcd3c0940945b295c110913ef42b445c2
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
