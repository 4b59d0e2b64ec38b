description: Sample 6 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 162
statistics:
  {rows: 13859, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.88491233, mean_ir: 33.397879, mean_neg_pos: 145.012998}
files:
- name: corel16k6.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k6.mat
  sha256: ff883d21f08c80ccdd8c2f308b5b8fb6e1f639eaa23305e90ac54356567c590f
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
