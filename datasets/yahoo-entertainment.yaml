description: 5,000 pages of Yahoo's entertainment directory, labelled with subdirectories.
domain: text
n_labels: 21
statistics:
  {rows: 5000, features: 640, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.4204, mean_ir: 62.8007772, mean_neg_pos: 217.818039}
files:
- name: Entertainment.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/Entertainment.mat
  sha256: 624bd824ec67786119fe58302a2983a57865f9dcf21d9ba0b8f40469f647a231
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
