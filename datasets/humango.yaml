description: Human proteins by Gene Ontology terms, labelled with subcellular locations.
domain: biology
n_labels: 14
statistics:
  {rows: 3106, features: 9844, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.18512556, mean_ir: 15.2893041, mean_neg_pos: 45.5118302}
files:
- name: HumanGO-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/HumanGO/HumanGO-train.arff
  sha256: 4e9e33b5f13d3ea9fa3bf564a39a1c7048daf9ca4bd693d995a6ad843ad51960
- name: HumanGO-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/HumanGO/HumanGO-test.arff
  sha256: c8aa0921ec9861f4a504a0eb68d1a3d28473c9a0c09fb479b33554a7d104ba6b
- name: HumanGO.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/HumanGO/HumanGO.xml
  sha256: 13fe2a7b242423a5ad41d5675f13ae17a2dbeb15e4be9e1cdb6319b21a146088
official_split:
  train: first
  train_rows: 2053
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously, 2016.
