description: Sample 8 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 168
statistics:
  {rows: 13864, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.88300635, mean_ir: 36.1999798, mean_neg_pos: 157.320669}
files:
- name: corel16k8.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k8.mat
  sha256: 2ac63b675744bd2ed04ecd8f8acd43f6d6c114efca7b935e672b397c5b0244f5
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
