description: 5,000 pages of Yahoo's society directory, labelled with subdirectories.
domain: text
n_labels: 27
statistics:
  {rows: 5000, features: 636, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.692, mean_ir: 132.116126, mean_neg_pos: 264.613443}
files:
- name: Society.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/Society.mat
  sha256: fe2c60b24712c4fa4d7706c56d88b29d9f686e1ece3853f1f42c310b839648ea
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
