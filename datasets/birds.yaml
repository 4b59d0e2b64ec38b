description: Sound recordings, labelled with the bird species heard.
domain: audio
n_labels: 19
statistics:
  {rows: 645, features: 260, nominal: 2, rows_with_no_label: 294,
   cardinality: 1.01395349, mean_ir: 5.40699559, mean_neg_pos: 32.8593413}
files:
- name: birds-train.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/birds/birds-train.arff
  sha256: 8f215db6ee163149901e753977f631ba8bea0e0e8e1abc42b234414822f8ae36
- name: birds-test.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/birds/birds-test.arff
  sha256: 51ba6326d65ccdd7c755b6461280eb6d2769c7f59d8e12fd4250f91e6ca28326
- name: birds.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/birds/birds.xml
  sha256: 0f4ea547b2b3d538c8402662daf689e0d4520cc8b4f5ba113c2e7c01700f010f
official_split:
  train: first
  train_rows: 322
citation: 'F. Briggs et al. The 9th annual MLSP competition: new methods for acoustic classification of multiple
  simultaneous bird species in a noisy environment. IEEE MLSP 2013.'
