description: Sample 2 of ten from one collection of photographs, labelled with keywords.
domain: images
n_labels: 164
statistics:
  {rows: 13761, features: 500, nominal: 0, rows_with_no_label: 0,
   cardinality: 2.88242134, mean_ir: 37.6780998, mean_neg_pos: 162.560988}
files:
- name: corel16k2.mat
  url: https://raw.githubusercontent.com/KKimura360/MLC_toolbox/e7987792cc26a81028395a0761b65b2bc89364bd/dataset/matfile/corel16k2.mat
  sha256: eb7bfd435b5091eabb5f0f0a13d4ebff777f2995163842f3974ecd99c9d0e882
citation: K. Barnard, P. Duygulu, D. Forsyth, N. de Freitas, D. M. Blei, M. I. Jordan. Matching words and pictures,
  2003.
