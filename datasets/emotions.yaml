description: Music clips, labelled with the moods they evoke.
domain: audio
n_labels: 6
statistics:
  {rows: 593, features: 72, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.86846543, mean_ir: 1.47806846, mean_neg_pos: 2.32005529}
files:
- name: emotions.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/emotions/emotions.arff
  sha256: 6f2f790047073d1293ac0872c0d55f2dc98b6177802fc96c6b66b309dfee1e4b
- name: emotions.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/emotions/emotions.xml
  sha256: dbce8e6ccbbb2fcbfd9e9edbb230d7ed12692c6e13f59fdbc0161fa9b6cf2dc0
official_split:
  train: first
  train_rows: 391
citation: K. Trohidis, G. Tsoumakas, G. Kalliris, I. Vlahavas. Multilabel classification of music into emotions.
  ISMIR 2008, 325-330.
