description: Sample 4 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 162
statistics:
  {rows: 13837, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.84201778, mean_ir: 35.8989385, mean_neg_pos: 155.6983}
files:
- name: corel16k4.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k4.mat
  sha256: 2b2c06522ab4626ac9a69436d27db737a0fcf296c3d84f54eca7ea215f0be509
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
