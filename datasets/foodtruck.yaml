description: Survey answers, labelled with preferred cuisines.
domain: surveys
n_labels: 12
statistics:
  {rows: 407, features: 21, nominal: 4, rows_with_no_label: 0,
   cardinality: 2.28992629, mean_ir: 7.09453199, mean_neg_pos: 8.78804921}
files:
- name: foodtruck.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/foodtruck/foodtruck.arff
  sha256: f69e028cd3427b009a2b3147d78e6c955bc43c9dc1434d23e589a206fa332be3
- name: foodtruck.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/foodtruck/foodtruck.xml
  sha256: a018e2a20480ef0c90c588ecc0bc4912f272a091fc26b00482377338e48b0c0d
citation: A. Rivolli, L. C. Parker, A. C. P. L. F. de Carvalho. Food truck recommendation using multi-label classification.
  EPIA 2017, 585-596.
