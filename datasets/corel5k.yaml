description: Photographs as visual words, labelled with keywords.
domain: images
n_labels: 374
statistics:
  {rows: 5000, features: 499, nominal: 499, rows_with_no_label: 0,
   cardinality: 3.522, mean_ir: 189.56756, mean_neg_pos: 845.28375}
files:
- name: Corel5k-sparse.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/corel5k/Corel5k-sparse.arff
  sha256: 12c06161d2367f919f6da912089a6c9180c115cfcefa37afacfdeb903930eb7e
- name: Corel5k.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/corel5k/Corel5k.xml
  sha256: 54ef6a6ccb7ca9b77524052b34b306d5d501661a5609b9d1cc7085b2b597679d
official_split:
  train: first
  train_rows: 4500
citation: 'P. Duygulu, K. Barnard, N. de Freitas, D. Forsyth. Object recognition as machine translation: learning
  a lexicon for a fixed image vocabulary. ECCV 2002, IV:97-112.'
