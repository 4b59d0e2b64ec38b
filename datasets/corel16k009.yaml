description: Sample 9 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 173
statistics:
  {rows: 13884, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.93013541, mean_ir: 36.4455695, mean_neg_pos: 158.624696}
files:
- name: corel16k9.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k9.mat
  sha256: e20913de0f0ef4f9e82713139ec25899d17726d25961e728a532b986f7a70575
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
