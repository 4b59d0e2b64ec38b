description: Reuters news stories as word counts, labelled with topics.
domain: text
n_labels: 6
statistics:
  {rows: 294, features: 1000, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.12585034, mean_ir: 1.78909666, mean_neg_pos: 4.84438241}
files:
- name: 3sources_reuters1000-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_reuters1000/3sources_reuters1000-train.arff
  sha256: feade75803d8e0ed221be69402374397cc4cdb0e20517aef0ffe13b2a750ac25
- name: 3sources_reuters1000-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_reuters1000/3sources_reuters1000-test.arff
  sha256: b694d1d2d040cbb918f582881622e7b590d459a8ffa2aa25ce78d074a00a21fc
- name: 3sources_reuters1000.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_reuters1000/3sources_reuters1000.xml
  sha256: 22c03609f7254289accc93f8d6740e53e9a8cdf5f096f3eae57c364be1ec09ff
official_split:
  train: first
  train_rows: 201
citation: D. Greene, P. Cunningham. A matrix factorization approach for integrating multiple data views, 2009.
