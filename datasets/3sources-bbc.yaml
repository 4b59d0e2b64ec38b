description: BBC news stories as word counts, labelled with topics.
domain: text
n_labels: 6
statistics:
  {rows: 352, features: 1000, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.125, mean_ir: 1.71823658, mean_neg_pos: 4.76018359}
files:
- name: 3sources_bbc1000-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_bbc1000/3sources_bbc1000-train.arff
  sha256: 806802ffad9f557ee2565ddc1419dc54cf9f01323fb43e3e2c4ce6994cbf3797
- name: 3sources_bbc1000-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_bbc1000/3sources_bbc1000-test.arff
  sha256: b6a1d871c32687eee1386b843b8d533dcf0b550806a890c8993ab02cefb712e2
- name: 3sources_bbc1000.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/3sources_bbc1000/3sources_bbc1000.xml
  sha256: 22c03609f7254289accc93f8d6740e53e9a8cdf5f096f3eae57c364be1ec09ff
official_split:
  train: first
  train_rows: 240
citation: D. Greene, P. Cunningham. A matrix factorization approach for integrating multiple data views, 2009.
