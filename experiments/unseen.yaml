# @package _global_
# The two large sets that played no part in the design of the label-adaptive classifier.
defaults:
  - override /dataset: [bibtex, corel5k]
  - override /method: [label_adaptive, csmlaknn, mlrwknn, mlknn, brknn, lwelm, mlknn_tuned, logistic_tuned]
  - override /protocol: cv5

title: Datasets unseen in the design of the label-adaptive classifier
output: results/unseen
metrics: [f_macro, f_micro, average_precision, hamming_loss]
control: label_adaptive

outputs:
  by_dataset: {}
  t_test: {shown: 1}
  seconds: {kind: cost}
  datasets: {}
