description: 5,000 pages of Yahoo's computers directory, labelled with subdirectories.
domain: text
n_labels: 33
statistics:
  {rows: 5000, features: 681, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.5082, mean_ir: 201.852158, mean_neg_pos: 384.06707}
files:
- name: Computers.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/Computers.mat
  sha256: 8cb60b3cabc5f53206d4c18bd77dda2c01301fc0856651f901e593ed4c209b59
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
