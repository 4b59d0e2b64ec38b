description: 2500 rows of mediamill, apparently drawn at random. Not the MLRWKNN paper's subset.
domain: video
n_labels: 101
statistics:
  {rows: 2500, features: 120, nominal: 0, rows_with_no_label: 74,
   cardinality: 4.3528, mean_ir: 329.933931, mean_neg_pos: 425.712275}
files:
- name: mediamill_small.arff
  url: https://raw.githubusercontent.com/lehneres/edu.uni-tuebingen/c3276a50e69e076dc9e1dd41632c898fe10987de/data/mediamill_small.arff
  sha256: bcd666c642efb6b670e8c86992c8acbbbea4fa91277764c04b7a50494f686d34
- name: mediamill_small.xml
  url: https://raw.githubusercontent.com/lehneres/edu.uni-tuebingen/c3276a50e69e076dc9e1dd41632c898fe10987de/data/mediamill_small.xml
  sha256: 960991532485541a885868c269bf454a6ecdcea3f821ad29ae516eaa5a1bd43b
citation: C. G. M. Snoek, M. Worring, J. C. van Gemert, J.-M. Geusebroek, A. W. M. Smeulders. The challenge problem
  for automated detection of 101 semantic concepts in multimedia. ACM Multimedia 2006, 421-430.
