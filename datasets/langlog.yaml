description: Posts of the Language Log blog as bags of words, labelled with topics.
domain: text
n_labels: 75
statistics:
  {rows: 1460, features: 1004, nominal: 0, rows_with_no_label: 207,
   cardinality: 1.18013699, mean_ir: 39.2668848, mean_neg_pos: 334.261122}
files:
- name: llog.arff
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/llog.arff
  sha256: c680833ef5163d67a6a13c06c277420abb125c164a30b0fcf874383324d3cf95
- name: llog.xml
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/llog.xml
  sha256: 5110d363b6d047c96ca27769d7f033cd8c195e9701e7107e1071d4b7ae51195b
citation: J. Read. Scalable multi-label classification, 2010.
