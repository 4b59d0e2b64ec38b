description: Gram-negative bacterial proteins by Gene Ontology terms, labelled with subcellular locations.
domain: biology
n_labels: 8
statistics:
  {rows: 1392, features: 1717, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.04597701, mean_ir: 18.4476004, mean_neg_pos: 45.1024412}
files:
- name: GnegativeGO-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GnegativeGO/GnegativeGO-train.arff
  sha256: 7ce7b85ec72a17047b7d63ba7124b05a2f485b707b0f66d27eee960d72d55bb4
- name: GnegativeGO-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GnegativeGO/GnegativeGO-test.arff
  sha256: 1ea7502362e594245cd1096b6d9fcc8bfeedce42da8803d4faf53f22bb0c2434
- name: GnegativeGO.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GnegativeGO/GnegativeGO.xml
  sha256: 3c57bdec353a4d6fae4f7a14dff53c91105c933676b9a3cb1e6330f92285c26a
official_split:
  train: first
  train_rows: 931
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously, 2016.
