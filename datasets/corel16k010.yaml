description: Sample 10 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 144
statistics:
  {rows: 13618, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.81531796, mean_ir: 32.9984537, mean_neg_pos: 140.758026}
files:
- name: corel16k10.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k10.mat
  sha256: 98f896b48fc8b97b08e020d95fe525ed68cd236b7e63e94632a0c999afdfd91c
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
