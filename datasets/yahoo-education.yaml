description: 5,000 pages of Yahoo's education directory, labelled with subdirectories.
domain: text
n_labels: 33
statistics:
  {rows: 5000, features: 550, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.4606, mean_ir: 179.594131, mean_neg_pos: 568.778335}
files:
- name: education.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/education.mat
  sha256: d5f9ddaa63060f0a5fc6e5699b687aba7c2c277784761957c517ca0f6355718e
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
