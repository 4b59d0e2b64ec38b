description: Sample 1 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 153
statistics:
  {rows: 13766, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.85870986, mean_ir: 34.1552062, mean_neg_pos: 147.321946}
files:
- name: corel16k1.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k1.mat
  sha256: 2412babc3b217db8e00aaaa15942c4afdfb3f4e1a3da447d5cdaa893f6f32eb7
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
