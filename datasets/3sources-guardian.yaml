description: Guardian news stories as word counts, labelled with topics.
domain: text
n_labels: 6
statistics:
  {rows: 302, features: 1000, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.12582781, mean_ir: 1.77326451, mean_neg_pos: 4.82093349}
files:
- name: 3sources_guardian1000-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_guardian1000/3sources_guardian1000-train.arff
  sha256: 020a6b52de5da9b5c10df93f9dac0b13c08522d2c31905ef373db1e2d1129bce
- name: 3sources_guardian1000-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_guardian1000/3sources_guardian1000-test.arff
  sha256: e156e446f6551581609d73379f4d4dcadf9e397d93e824675a1da7c6b5601e01
- name: 3sources_guardian1000.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_guardian1000/3sources_guardian1000.xml
  sha256: 22c03609f7254289accc93f8d6740e53e9a8cdf5f096f3eae57c364be1ec09ff
official_split:
  train: first
  train_rows: 204
citation: D. Greene, P. Cunningham. A matrix factorization approach for integrating multiple data views, 2009.
