description: Songs, labelled with descriptive tags.
domain: audio
n_labels: 174
statistics:
  {rows: 502, features: 68, nominal: 0, rows_with_no_label: 0,
   cardinality: 26.0438247, mean_ir: 20.5777832, mean_neg_pos: 22.265872}
files:
- name: cal500.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/cal500/cal500.arff
  sha256: cfe6097ba5fd6e8584e54911ab9783dcab34e898446b7c9370c71d477eae56d3
- name: cal500.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/cal500/cal500.xml
  sha256: 877e128531268d7661faa3e44f7bb43cbcda829c0895e49879168775b192728c
citation: D. Turnbull, L. Barrington, D. Torres, G. Lanckriet. Semantic annotation and retrieval of music and
  sound effects. IEEE Transactions on Audio, Speech and Language Processing 16(2), 2008, 467-476.
