description: Slashdot summaries as bags of words, labelled with subjects.
domain: text
n_labels: 22
statistics:
  {rows: 3782, features: 1079, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.18085669, mean_ir: 19.4624088, mean_neg_pos: 125.039093}
files:
- name: Slashdot.arff
  url: https://raw.githubusercontent.com/eldarfin/LD3-Label-Dependency-Drift-Detector/378fe9f77dd7acb66fffe16a67ba11a411f03e37/datasets/Slashdot.arff
  sha256: 4feb697f4e2d135ac17e0286059ec9680d290a2b81e954a53267b73918118bc6
citation: J. Read, B. Pfahringer, G. Holmes, E. Frank. Classifier chains for multi-label classification, 2011.
