description: Sample 7 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 174
statistics:
  {rows: 13915, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.88587855, mean_ir: 37.7146093, mean_neg_pos: 164.551668}
files:
- name: corel16k7.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k7.mat
  sha256: 84cc4a4dffe6e7fb6e1335f69aafb4ee716d6a4da537565f47ad8bd47cca73f8
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
