description: Symptoms of coronary heart disease, labelled with syndromes of traditional Chinese medicine.
domain: medicine
n_labels: 6
statistics:
  {rows: 555, features: 49, nominal: 0, rows_with_no_label: 3,
   cardinality: 2.58018018, mean_ir: 5.76589959, mean_neg_pos: 6.58311439}
files:
- name: CHD_49-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/CHD_49/CHD_49-train.arff
  sha256: d02d5c4eff1a0005d8560bac52fe8658c11731fe5c25c71394d6d4b540dbeae3
- name: CHD_49-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/CHD_49/CHD_49-test.arff
  sha256: 19cb15518753dcff87b85c4092fbf138dfa6b19dcc59179ea84a95776b65bfdc
- name: CHD_49.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/CHD_49/CHD_49.xml
  sha256: 5fbf7b5173a5e3cc0f5415fb276eb92fa9155000ebe2371ea8da0378b337a1cc
official_split:
  train: first
  train_rows: 372
citation: H. Shao, G. Li, G. Liu, Y. Wang. Symptom selection for multi-label data of inquiry diagnosis in traditional
  Chinese medicine, 2013.
