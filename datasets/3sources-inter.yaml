description: News stories that the BBC, the Guardian and Reuters all covered, labelled with topics.
domain: text
n_labels: 6
statistics:
  {rows: 169, features: 3000, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.14201183, mean_ir: 1.76588439, mean_neg_pos: 5.34966941}
files:
- name: 3sources_inter3000-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_inter3000/3sources_inter3000-train.arff
  sha256: c4320c1ecaa0968fb93421855885e5003d9f086c0dd4d932ccb4b7953868fa77
- name: 3sources_inter3000-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_inter3000/3sources_inter3000-test.arff
  sha256: 7a2b1d03a39ae513d0045bdea303eb3db5f3037eae7bea20632c2191b07aec01
- name: 3sources_inter3000.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_inter3000/3sources_inter3000.xml
  sha256: 22c03609f7254289accc93f8d6740e53e9a8cdf5f096f3eae57c364be1ec09ff
official_split:
  train: first
  train_rows: 112
citation: D. Greene, P. Cunningham. A matrix factorization approach for integrating multiple data views, 2009.
