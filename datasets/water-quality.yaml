description: River water samples, labelled with the taxa found.
domain: chemistry
n_labels: 14
statistics:
  {rows: 1060, features: 16, nominal: 0, rows_with_no_label: 6,
   cardinality: 5.07264151, mean_ir: 1.76708385, mean_neg_pos: 2.02114336}
files:
- name: water-quality-nom.arff
  url: https://raw.githubusercontent.com/RaniSharim/correlation-clustering-final-project/0d73b0f5713613fd6bff8ae87eb645fb1b8c5851/water-quality-nom.arff
  sha256: 2f4bdf20cb0234e9ec87715cc47c3ec74d5b2d5054f7de7a0c6439e652dfdf49
citation: S. Dzeroski, D. Demsar, J. Grbovic. Predicting chemical parameters of river water quality from bioindicator
  data. Applied Intelligence, 2000.
