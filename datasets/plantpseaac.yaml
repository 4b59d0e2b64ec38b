description: Plant proteins, labelled with subcellular locations.
domain: biology
n_labels: 12
statistics:
  {rows: 978, features: 440, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.07873211, mean_ir: 6.69043912, mean_neg_pos: 21.8784946}
files:
- name: PlantPseAAC.arff
  url: https://raw.githubusercontent.com/eldarfin/LD3-Label-Dependency-Drift-Detector/283c55d114ef0ceea1ba1283eb7039c1d1704bde/datasets/PlantPseAAC.arff
  sha256: 7d2eecc9abc6276e2956ef6a47cd3a5800cbf7ef77271d27d6bf5ed820e22d78
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously. Knowledge-Based Systems 98, 2016, 172-184.
