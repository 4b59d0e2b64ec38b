description: Gram-positive bacterial proteins by Gene Ontology terms, labelled with subcellular locations.
domain: biology
n_labels: 4
statistics:
  {rows: 519, features: 912, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.00770713, mean_ir: 3.86050369, mean_neg_pos: 8.63269911}
files:
- name: GpositiveGO-train.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GpositiveGO/GpositiveGO-train.arff
  sha256: 3e267f75d48ae2a1e16012a23fe6beb04de87a60425e8210640646a607685e97
- name: GpositiveGO-test.arff
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GpositiveGO/GpositiveGO-test.arff
  sha256: a23517424b24597c59446516b7a12dd6d00e9cf974422ccf47ccf2415e001635
- name: GpositiveGO.xml
  url: https://raw.githubusercontent.com/JiaxuanGood/MLDE/4e8b1f73b9b438a06364326c999808bc5b539371/data/GpositiveGO/GpositiveGO.xml
  sha256: 2696a1d1f6a9e2c8548687d1213f3b343d84666a572d6395be41204fcaae3629
official_split:
  train: first
  train_rows: 347
citation: J. Xu, J. Liu, J. Yin, C. Sun. A multi-label feature extraction algorithm via maximizing feature variance
  and feature-label dependence simultaneously, 2016.
