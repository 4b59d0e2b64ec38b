description: Subset 3 of the RCV1 news stories, reduced to 944 features, labelled with topics.
domain: text
n_labels: 101
statistics:
  {rows: 6000, features: 944, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.61416667, mean_ir: 68.3325687, mean_neg_pos: 286.312833}
files:
- name: rcv1s3.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/rcv1s3.mat
  sha256: 09acb20453492a62b34fdd41190551a00caf21851fb4d63aa1f81d58a301640a
citation: 'D. D. Lewis, Y. Yang, T. G. Rose, F. Li. RCV1: a new benchmark collection for text categorization research,
  2004.'
