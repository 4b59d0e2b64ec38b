description: Film plots as bags of words, labelled with genres.
domain: text
n_labels: 28
statistics:
  {rows: 120919, features: 1001, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.9996692, mean_ir: 25.1239858, mean_neg_pos: 68.3932534}
labels_first: true
files:
- name: Imdb.arff.bz2
  url: https://raw.githubusercontent.com/Waikato/meka/f9ffe231e06ebaa75b4a95c5cdeb737419731621/src/main/data/Imdb.arff.bz2
  sha256: edc1eb0acbcd3d5864eb61f1ef9c13bd21fc098fb68412434ca06c07a10e1122
citation: J. Read, B. Pfahringer, G. Holmes, E. Frank. Classifier chains for multi-label classification, 2011.
