description: Radiology reports as bags of words, labelled with diagnosis codes.
domain: text
n_labels: 45
statistics:
  {rows: 978, features: 1449, nominal: 1449, rows_with_no_label: 0,
   cardinality: 1.24539877, mean_ir: 89.5013614, mean_neg_pos: 328.068915}
files:
- name: medical.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/medical/medical.arff
  sha256: ad0630a9a409ed0023c3bb56a0be7610b635c1ca185c6035e3b198b01167aac4
- name: medical.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/medical/medical.xml
  sha256: 51fa9d5c09e48caff3f0a0c75db1c9aa85944f8e35451f3ad8bd56fc422286ce
official_split:
  train: last
  train_rows: 333
citation: J. P. Pestian, C. Brew, P. Matykiewicz, D. J. Hovermale, N. Johnson, K. B. Cohen, W. Duch. A shared
  task involving multi-label classification of clinical free text. BioNLP 2007, 97-104.
