description: Subset 1 of the RCV1 news stories, reduced to 944 features, labelled with topics.
domain: text
n_labels: 101
statistics:
  {rows: 6000, features: 944, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.87966667, mean_ir: 54.4922582, mean_neg_pos: 235.579992}
files:
- name: rcv1s1.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/rcv1s1.mat
  sha256: b2ee886a52fc33753a246afd5025e5e1bc91be8bc95533798e9abf87974f8495
citation: 'D. D. Lewis, Y. Yang, T. G. Rose, F. Li. RCV1: a new benchmark collection for text categorization research,
  2004.'
