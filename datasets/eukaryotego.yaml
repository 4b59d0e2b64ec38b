description: Eukaryotic proteins by Gene Ontology terms, labelled with subcellular locations.
domain: biology
n_labels: 22
statistics:
  {rows: 7766, features: 12689, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.14563482, mean_ir: 45.0116633, mean_neg_pos: 149.672663}
files:
- name: eukaryote-go.arff
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/eukaryote-go.arff
  sha256: 050c08bd262cf8f5675234b92608dec5fa38213e316975af2531ddb6be99d15c
- name: eukaryote-go.xml
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/eukaryote-go.xml
  sha256: f3e0c127dac5b023fec3a658711f219159bf2b64e4c1ba8c48d51c061601be1c
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously, 2016.
