description: 5,000 pages of Yahoo's business directory, labelled with subdirectories.
domain: text
n_labels: 30
statistics:
  {rows: 5000, features: 438, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.5878, mean_ir: 428.896583, mean_neg_pos: 494.719583}
files:
- name: Business.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/Business.mat
  sha256: b91c9069b80ce0e56ec4b018714d252c19c3fe7cfeec70038088647e1c39b00e
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
