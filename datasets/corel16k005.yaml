description: Sample 5 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 160
statistics:
  {rows: 13847, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.8576587, mean_ir: 34.9364145, mean_neg_pos: 151.607108}
files:
- name: corel16k5.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k5.mat
  sha256: beaa63a3cb578161b4789cea4457b9cf1f693b146616a9987dd9e0fe722b0bd8
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
