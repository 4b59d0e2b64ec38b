description: Virus proteins by amino-acid composition, labelled with subcellular locations.
domain: biology
n_labels: 6
statistics:
  {rows: 207, features: 440, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.2173913, mean_ir: 4.04117965, mean_neg_pos: 8.61522056}
files:
- name: VirusPseAAC-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/VirusPseAAC/VirusPseAAC-train.arff
  sha256: 522ecb95742fb7167051fd15f2e698155132b0b6cd96183f922fc159152dba54
- name: VirusPseAAC-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/VirusPseAAC/VirusPseAAC-test.arff
  sha256: 64dfc064f35e03d66a98a8ed312b4ba70fcfbcbdfcb3c8cd0157627c0aa1c132
- name: VirusPseAAC.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/VirusPseAAC/VirusPseAAC.xml
  sha256: f16434262039db67140896f29c923345049ea66fc07ac7c914549b861bdb680e
official_split:
  train: first
  train_rows: 131
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously, 2016.
