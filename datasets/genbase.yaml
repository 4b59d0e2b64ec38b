description: Proteins, labelled with families. The first feature is an identifier, kept as in the papers.
domain: biology
n_labels: 27
statistics:
  {rows: 662, features: 1186, nominal: 1186, rows_with_no_label: 0,
   cardinality: 1.25226586, mean_ir: 37.3145806, mean_neg_pos: 143.457616}
files:
- name: genbase.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/genbase/genbase.arff
  sha256: cb23052a49191e36e9a59cd661e97d79bed2e3f2583030a206692b57bf1e3671
- name: genbase.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/genbase/genbase.xml
  sha256: 198e8a1d7070e9603119e02e626cedc589db7577339b307b06f5192047b69eb9
official_split:
  files:
  - name: genbase-train.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/genbase/genbase-train.arff
    sha256: 37670db2c2b308a1c163d05501819526f1d65d659638ddfb76812d4ce384b5c6
  - name: genbase-test.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/genbase/genbase-test.arff
    sha256: 0e988520bedab39aa3f23f08f646c769bcdb6f9119ee298fd92b37127b226a36
citation: S. Diplaris, G. Tsoumakas, P. Mitkas, I. Vlahavas. Protein classification with multiple algorithms.
  Panhellenic Conference on Informatics 2005, 448-456.
