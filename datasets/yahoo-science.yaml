description: 5,000 pages of Yahoo's science directory, labelled with subdirectories.
domain: text
n_labels: 40
statistics:
  {rows: 5000, features: 743, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.4506, mean_ir: 48.0078293, mean_neg_pos: 203.462646}
files:
- name: science.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/science.mat
  sha256: 05a3d13b24a9024a2cedd43a97b85d955a0ccefd428b78f718babe80feb86121
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
