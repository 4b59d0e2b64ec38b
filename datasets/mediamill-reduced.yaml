description: 2000 rows of mediamill, apparently drawn at random. Not the MLRWKNN paper's subset.
domain: video
n_labels: 101
statistics:
  {rows: 2000, features: 120, nominal: 0, rows_with_no_label: 75,
   cardinality: 4.394, mean_ir: 236.481812, mean_neg_pos: 305.720898}
files:
- name: mediamill-train.arff
  url: https://raw.githubusercontent.com/YoungHJung/OnlineMLRBoostingWithVFDT/ab77d1019b61611b7f41d10d2cbf5c59732afc52/data/mediamill_reduced/mediamill-train.arff
  sha256: f4a562d2b78f5daedeafabc0747542ed2e4d5fd0bb20d348c53d63cc3a0b1e7c
- name: mediamill-test.arff
  url: https://raw.githubusercontent.com/YoungHJung/OnlineMLRBoostingWithVFDT/ab77d1019b61611b7f41d10d2cbf5c59732afc52/data/mediamill_reduced/mediamill-test.arff
  sha256: 7594040bfe35e09f674d1c15727d978f310c1106de49ea448764e4627b8b424d
- name: mediamill.xml
  url: https://raw.githubusercontent.com/YoungHJung/OnlineMLRBoostingWithVFDT/ab77d1019b61611b7f41d10d2cbf5c59732afc52/data/mediamill/mediamill.xml
  sha256: 398a38599da3f390f4247e08c81c283817875d06a8278b10db3b514855e837dd
citation: 'C. G. M. Snoek, M. Worring, J. C. van Gemert, J.-M. Geusebroek, A. W. M. Smeulders. The challenge problem
  for automated detection of 101 semantic concepts in multimedia. ACM Multimedia 2006, 421-430. Subset published
  with: Y. H. Jung, A. Tewari. Online boosting algorithms for multi-label ranking. AISTATS 2018.'
