description: Plant proteins by Gene Ontology terms, labelled with subcellular locations.
domain: biology
n_labels: 12
statistics:
  {rows: 978, features: 3091, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.07873211, mean_ir: 6.69043912, mean_neg_pos: 21.8784946}
files:
- name: PlantGO-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/PlantGO/PlantGO-train.arff
  sha256: 4a38793f02c5841fe327dbef986549b2aba33604f70f6b8f089d05c602c747ba
- name: PlantGO-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/PlantGO/PlantGO-test.arff
  sha256: e6f758d16f77abcb1cffad812e24984d6e884d1d3ff77d84e918ddb4082bedba
- name: PlantGO.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/PlantGO/PlantGO.xml
  sha256: b0e0fb9eb88fc6e848a3f21fa6572ae169782edbf9277d0c12730979d9bafbf6
official_split:
  train: first
  train_rows: 644
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously, 2016.
