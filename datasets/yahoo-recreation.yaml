description: 5,000 pages of Yahoo's recreation directory, labelled with subdirectories.
domain: text
n_labels: 22
statistics:
  {rows: 5000, features: 606, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.4232, mean_ir: 11.5413317, mean_neg_pos: 57.9444929}
files:
- name: recreation.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/recreation.mat
  sha256: 1832f4983d4758184fbcda96804d0b1e4cd5e221f956b2ec0776170b516c2177
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
