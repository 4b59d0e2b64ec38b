description: Virus proteins by Gene Ontology terms, labelled with subcellular locations.
domain: biology
n_labels: 6
statistics:
  {rows: 207, features: 749, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.2173913, mean_ir: 4.04117965, mean_neg_pos: 8.61522056}
files:
- name: VirusGO-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/VirusGO/VirusGO-train.arff
  sha256: e6ebf3466ec805d9f17eec12e9e5d5ffc73d0f9366641997dbdc9ffecc566e3f
- name: VirusGO-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/VirusGO/VirusGO-test.arff
  sha256: f49570044bb947544633591290e19ce6bb62a7c42258c94c63447225d0df2e3e
- name: VirusGO.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/VirusGO/VirusGO.xml
  sha256: f16434262039db67140896f29c923345049ea66fc07ac7c914549b861bdb680e
official_split:
  train: first
  train_rows: 131
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously, 2016.
