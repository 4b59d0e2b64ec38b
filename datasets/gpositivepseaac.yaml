description: Gram-positive bacterial proteins by amino-acid composition, labelled with subcellular locations.
domain: biology
n_labels: 4
statistics:
  {rows: 519, features: 440, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.00770713, mean_ir: 3.86050369, mean_neg_pos: 8.63269911}
files:
- name: GpositivePseAAC-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GpositivePseAAC/GpositivePseAAC-train.arff
  sha256: 83035fe3454e6a71065adfe4c9950a9f317434c70d46911350ce1a04cf6c611f
- name: GpositivePseAAC-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GpositivePseAAC/GpositivePseAAC-test.arff
  sha256: 1d1fafc2396fe97feac16498a7ce6721220f84aa334d107debdd7e0f4510a6b5
- name: GpositivePseAAC.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GpositivePseAAC/GpositivePseAAC.xml
  sha256: 2696a1d1f6a9e2c8548687d1213f3b343d84666a572d6395be41204fcaae3629
official_split:
  train: first
  train_rows: 347
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously, 2016.
