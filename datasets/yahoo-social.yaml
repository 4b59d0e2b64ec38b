description: 5,000 pages of Yahoo's social directory, labelled with subdirectories.
domain: text
n_labels: 39
statistics:
  {rows: 5000, features: 1047, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.2834, mean_ir: 206.194248, mean_neg_pos: 484.391355}
files:
- name: social.mat
  url: https://raw.githubusercontent.com/peipeilihfut/PMLFS_Partial-Multi-Label-Feature-Selection/0d6c4507244c2b4cdeab2c355be2852c327e980e/data/social.mat
  sha256: 374d81bd3de6b3e95f4ce2ded61dac6c0298dce866690b73ebb871b5beb2b012
official_split:
  train: first
  train_rows: 2000
citation: N. Ueda, K. Saito. Parametric mixture models for multi-labeled text, 2002; reduced to 5000 rows by M.-L.
  Zhang, Z.-H. Zhou. ML-KNN, 2007.
