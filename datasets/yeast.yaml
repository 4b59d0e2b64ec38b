description: Genes, labelled with functional classes.
domain: biology
n_labels: 14
statistics:
  {rows: 2417, features: 103, nominal: 0, rows_with_no_label: 0,
   cardinality: 4.23707075, mean_ir: 7.19681104, mean_neg_pos: 8.57857505}
files:
- name: yeast.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/yeast/yeast.arff
  sha256: 55c07a3b6ff885ae338fb6987a1d57f55572b29809922c2822c4885c61230dd7
- name: yeast.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/yeast/yeast.xml
  sha256: c3056cc26444b5158b1588d1b73bec9c45429e10f0957ad085903423cb81f247
official_split:
  train: last
  train_rows: 1500
citation: A. Elisseeff, J. Weston. A kernel method for multi-labelled classification. NIPS 14, 2001, 681-687.
