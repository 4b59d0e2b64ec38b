description: Questions about coffee as word counts, labelled with tags.
domain: text
n_labels: 123
statistics:
  {rows: 225, features: 1763, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.98666667, mean_ir: 27.2414946, mean_neg_pos: 144.936578}
files:
- name: stackex-coffee.arff
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/stackex-coffee.arff
  sha256: b0dadfa8231af385cec5b27f682ecd546faa6cdbf749b1d90b7ede1853fd9581
- name: stackex-coffee.xml
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/stackex-coffee.xml
  sha256: a63b5c1a2106308c3a0f18d03f15a5ef7b7848b117e6bfe8955cd1059c36851f
citation: 'F. Charte, A. J. Rivera, M. J. del Jesus, F. Herrera. QUINTA: a question tagging assistant to improve
  the answering ratio in electronic forums, 2015.'
