description: Emails as bags of words, labelled with topics.
domain: text
n_labels: 53
statistics:
  {rows: 1702, features: 1001, nominal: 1001, rows_with_no_label: 0,
   cardinality: 3.37837838, mean_ir: 73.9527931, mean_neg_pos: 136.861614}
files:
- name: enron.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/enron/enron.arff
  sha256: d0889ef0576d4e7b5ec0df3b3e4760e476ac11a6e7d7ddeee4c4a34470dedf97
- name: enron.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/enron/enron.xml
  sha256: ed40c92d7f613eed51714912cab10dddc4ce456262137d8fef230d44c7f4457b
official_split:
  files:
  - name: enron-train.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/enron/enron-train.arff
    sha256: 2988cefc1cdf7a8004a20ef84615cc8fa1b5d7434c16687283b41454e2d9d194
  - name: enron-test.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/enron/enron-test.arff
    sha256: 2f3aad54a8f54caaab4ab01246fe9dd385ba944a2633028f52747b57eac5474e
citation: J. Read, B. Pfahringer, G. Holmes. Multi-label classification using ensembles of pruned sets. ICDM 2008,
  995-1000. Labels from the UC Berkeley Enron Email Analysis Project.
