datasets:
  rcv1-s1:
    path: null
    labels: null
  yahoo-science:
    path: null
    labels: null
  corel16k001:
    path: null
    labels: null
  eukaryotego:
    path: null
    labels: null
  gnegativepseaac:
    path: null
    labels: null
  mediamill-sample:
    path: null
    labels: null
  delicious:
    path: null
    labels: null
  tmc2007-500:
    path: null
    labels: null
methods:
  blend:
    _target_: mlknn_rw.StackedClassifier
    _label_: Blend with Label-adaptive kNN
    _note_: Settings that were tried on 26 of the benchmark's 30 datasets.
    estimators:
    - - kernel_ridge
      - _target_: mlknn_rw.KernelRidgeClassifier
        alpha: auto
        gamma: auto
        max_rows: 12000
    - - extra_trees
      - _target_: mlknn_rw.BaggedExtraTrees
        n_estimators: 200
        n_components: 32
        random_state: from_fold
    - - label_adaptive
      - _target_: mlknn_rw.LabelAdaptiveKNN
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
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
    _note_: By the authors of this benchmark.
  blend_rivals:
    _target_: mlknn_rw.StackedClassifier
    _label_: Blend of kernel ridge and extra trees
    _note_: Settings that were tried on 26 of the benchmark's 30 datasets.
    estimators:
    - - kernel_ridge
      - _target_: mlknn_rw.KernelRidgeClassifier
        alpha: auto
        gamma: auto
        max_rows: 12000
    - - extra_trees
      - _target_: mlknn_rw.BaggedExtraTrees
        n_estimators: 200
        n_components: 32
        random_state: from_fold
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  kernel_ridge:
    _target_: mlknn_rw.StackedClassifier
    _label_: Kernel ridge (searched, tuned cut)
    _note_: Settings that were tried on 26 of the benchmark's 30 datasets.
    estimators:
    - - kernel_ridge
      - _target_: mlknn_rw.KernelRidgeClassifier
        alpha: auto
        gamma: auto
        max_rows: 12000
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  libmultilabel:
    _target_: mlknn_rw.TunedThresholds
    _label_: LibMultiLabel (searched, tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: standard
      - _target_: mlknn_rw.LibMultiLabelLinear
    param_grid:
      unitscaler__scale:
      - standard
      - range
      libmultilabellinear__C:
      - 0.1
      - 1
      - 10
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  extra_trees_tuned:
    _target_: mlknn_rw.TunedThresholds
    _label_: Extra trees (tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: range
      - _target_: sklearn.ensemble.ExtraTreesRegressor
        n_estimators: 100
        max_features: sqrt
        random_state: from_fold
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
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
time_limit: 200
time_outs: rank_last
reference: shipped
refit: []
reuse: []
n_jobs: -1
progress: true
output: results/confirmation
store: null
export_folds: false
title: The benchmark's best six on further datasets
metrics:
- f_macro
- f_micro
- average_precision
- ranking_loss
- hamming_loss
- subset_accuracy
conventions: default
decisions: by_metric
significance: 0.05
control: null
settings: {}
variants: {}
views: {}
like_for_like: {}
aside: []
outputs:
  advice: null
  standings:
    note: A tuned cut is a calibration of the method's scores, and a decision rule
      learnt from the training rows. A model serves one measure at a time, so set
      its target to yours.
  by_set: {}
  standings_unseen: null
  standings_clean: null
  pareto: null
  ranks_by_kind: null
  win_rates: null
  unfinished: {}
  cd: null
  friedman: {}
  scores: null
  label_summary: null
  per_label: null
  seconds:
    kind: cost
    transpose: true
  datasets: {}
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
