description: Sample 3 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 154
statistics:
  {rows: 13760, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.82863372, mean_ir: 37.0580118, mean_neg_pos: 159.85749}
files:
- name: corel16k3.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k3.mat
  sha256: 7845de19d298919b56c696b0ac134299d58a6cb7f487d4e1f9912de4c227d309
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
