description: Newsgroup posts as bags of words, labelled with their groups.
domain: text
n_labels: 20
statistics:
  {rows: 19300, features: 1006, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.0288601, mean_ir: 1.00727097, mean_neg_pos: 18.4403297}
files:
- name: 20ng.arff
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/20ng.arff
  sha256: 26ff56e23724c62f48bc2f54849fdab2d9dc56a333472058d6824658faa02d65
- name: 20ng.xml
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/20ng.xml
  sha256: f23d3941fb21e9d0213ccefd3c203ae60ca79d17fd301f6b862be85a0e51c4eb
citation: 'K. Lang. NewsWeeder: learning to filter netnews, 1995.'
