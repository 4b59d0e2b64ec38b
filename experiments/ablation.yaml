# LabelAdaptiveKNN without each of its parts, and with its other targets.
defaults:
  - override /dataset:
      [emotions, yeast, medical, birds, cal500, flags, enron, scene, genbase, image, foodtruck, plantpseaac,
       water-quality]
  - override /method:
      [label_adaptive, label_adaptive_no_feature_weights, label_adaptive_no_projection,
       label_adaptive_no_key_features, label_adaptive_no_kriging, label_adaptive_no_label_weights,
       label_adaptive_no_label_correlation, label_adaptive_micro, label_adaptive_hamming]
  - override /protocol: cv5

title: Ablation of Label-adaptive kNN
output: results/ablation
metrics: [f_macro, f_micro, average_precision, hamming_loss]
control: label_adaptive

outputs:
  ablation: {kind: means, title: "The classifier without each of its parts, and with other targets"}
  wilcoxon: {metrics: [f_macro, average_precision]}
  scores: {shown: 0}
