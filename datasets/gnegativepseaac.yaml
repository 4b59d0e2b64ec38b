description: Gram-negative bacterial proteins by amino-acid composition, labelled with subcellular locations.
domain: biology
n_labels: 8
statistics:
  {rows: 1392, features: 440, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.04597701, mean_ir: 18.4476004, mean_neg_pos: 45.1024412}
files:
- name: GnegativePseAAC-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GnegativePseAAC/GnegativePseAAC-train.arff
  sha256: 86bf007f0b067aa06e0d952185fb161167c6f22a36aa7eb3a31ffe9e4fdbade8
- name: GnegativePseAAC-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GnegativePseAAC/GnegativePseAAC-test.arff
  sha256: 42ead5862199723a544e703b71d10ea1f179df9cd76eb84fe67b27ed5ffbc669
- name: GnegativePseAAC.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GnegativePseAAC/GnegativePseAAC.xml
  sha256: 3c57bdec353a4d6fae4f7a14dff53c91105c933676b9a3cb1e6330f92285c26a
official_split:
  train: first
  train_rows: 931
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously, 2016.
