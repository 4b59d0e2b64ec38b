# The whole pipeline on small sets that need no download.
defaults:
  - override /dataset: [digit-segments, synthetic-dense, synthetic-sparse, synthetic-mixed]
  - override /method: [mlrwknn, csmlaknn, mlknn, brknn, label_adaptive, dummy]
  - override /protocol: cv5

title: Demo on digits and synthetic data
output: outputs/demo
metrics: [f_macro, f_micro, average_precision, ranking_loss]
