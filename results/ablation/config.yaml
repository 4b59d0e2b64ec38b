datasets:
  emotions:
    path: null
    labels: null
  yeast:
    path: null
    labels: null
  medical:
    path: null
    labels: null
  birds:
    path: null
    labels: null
  cal500:
    path: null
    labels: null
  flags:
    path: null
    labels: null
  enron:
    path: null
    labels: null
  scene:
    path: null
    labels: null
  genbase:
    path: null
    labels: null
  image:
    path: null
    labels: null
  foodtruck:
    path: null
    labels: null
  plantpseaac:
    path: null
    labels: null
  water-quality:
    path: null
    labels: null
methods:
  label_adaptive:
    _target_: mlknn_rw.LabelAdaptiveKNN
    _label_: Label-adaptive kNN
    target: f_macro
    categorical_features: from_data
    feature_weights: true
    projection: true
    key_features: true
    kriging: true
    label_weights: true
    label_correlation: true
  label_adaptive_no_feature_weights:
    _target_: mlknn_rw.LabelAdaptiveKNN
    _label_: Label-adaptive kNN (no feature weights)
    target: f_macro
    categorical_features: from_data
    feature_weights: false
    projection: true
    key_features: true
    kriging: true
    label_weights: true
    label_correlation: true
  label_adaptive_no_projection:
    _target_: mlknn_rw.LabelAdaptiveKNN
    _label_: Label-adaptive kNN (no projection)
    target: f_macro
    categorical_features: from_data
    feature_weights: true
    projection: false
    key_features: true
    kriging: true
    label_weights: true
    label_correlation: true
  label_adaptive_no_key_features:
    _target_: mlknn_rw.LabelAdaptiveKNN
    _label_: Label-adaptive kNN (no key features)
    target: f_macro
    categorical_features: from_data
    feature_weights: true
    projection: true
    key_features: false
    kriging: true
    label_weights: true
    label_correlation: true
  label_adaptive_no_kriging:
    _target_: mlknn_rw.LabelAdaptiveKNN
    _label_: Label-adaptive kNN (no kriging)
    target: f_macro
    categorical_features: from_data
    feature_weights: true
    projection: true
    key_features: true
    kriging: false
    label_weights: true
    label_correlation: true
  label_adaptive_no_label_weights:
    _target_: mlknn_rw.LabelAdaptiveKNN
    _label_: Label-adaptive kNN (no label weights)
    target: f_macro
    categorical_features: from_data
    feature_weights: true
    projection: true
    key_features: true
    kriging: true
    label_weights: false
    label_correlation: true
  label_adaptive_no_label_correlation:
    _target_: mlknn_rw.LabelAdaptiveKNN
    _label_: Label-adaptive kNN (no label correlation)
    target: f_macro
    categorical_features: from_data
    feature_weights: true
    projection: true
    key_features: true
    kriging: true
    label_weights: true
    label_correlation: false
  label_adaptive_micro:
    _target_: mlknn_rw.LabelAdaptiveKNN
    _label_: Label-adaptive kNN (micro F)
    target: f_micro
    categorical_features: from_data
    feature_weights: true
    projection: true
    key_features: true
    kriging: true
    label_weights: true
    label_correlation: true
  label_adaptive_hamming:
    _target_: mlknn_rw.LabelAdaptiveKNN
    _label_: Label-adaptive kNN (Hamming)
    target: hamming_loss
    categorical_features: from_data
    feature_weights: true
    projection: true
    key_features: true
    kriging: true
    label_weights: true
    label_correlation: true
data: null
test: null
labels: null
drop: null
groups: null
unknown: null
kinds: null
tag_separator: null
header: null
outside: null
seed: 0
max_folds: null
time_limit: null
time_outs: fail
reference: null
refit: []
reuse: []
n_jobs: -1
progress: false
output: results/ablation
store: results/store
export_folds: false
title: Ablation of Label-adaptive kNN
metrics:
- f_macro
- f_micro
- average_precision
- hamming_loss
conventions: default
decisions: own
significance: 0.05
control: label_adaptive
settings: {}
variants: {}
views: {}
like_for_like: {}
aside: []
outputs:
  ablation:
    kind: means
    title: The classifier without each of its parts, and with other targets
  wilcoxon:
    metrics:
    - f_macro
    - average_precision
  scores:
    shown: 0
paper: null
slow: {}
run_slow: false
protocol:
  splitter: random
  folds: 5
  repeats: 1
backend:
  name: local
tables: {}
