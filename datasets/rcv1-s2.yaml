description: Subset 2 of the RCV1 news stories, reduced to 944 features, labelled with topics.
domain: text
n_labels: 101
statistics:
  {rows: 6000, features: 944, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.63416667, mean_ir: 45.5138129, mean_neg_pos: 190.906449}
files:
- name: rcv1s2.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/rcv1s2.mat
  sha256: dcf47e73085ddc9ecd845c7574fe7762559db66dcdd6dd47a2864424ddda28b6
citation: 'D. D. Lewis, Y. Yang, T. G. Rose, F. Li. RCV1: a new benchmark collection for text categorization research,
  2004.'
