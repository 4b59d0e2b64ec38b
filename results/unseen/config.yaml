datasets:
  bibtex:
    path: null
    labels: null
  corel5k:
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
  csmlaknn:
    _target_: mlknn_rw.CSMLAkNN
    _label_: CS-MLAkNN
    n_neighbors: auto
    min_neighbors: 3
    max_neighbors: 20
    inner_folds: 5
    learn_weights: true
    label_cost: paper
    beta: 8.0
    learning_rate: 0.1
    max_iter: 100
    tol: 1.0e-06
    patience: 6
    smoothing: 1.0
    scale: standard
    categorical_features: null
    random_state: from_fold
  mlrwknn:
    _target_: mlknn_rw.MLRWKNN
    _label_: MLRWKNN
    n_neighbors: auto
    alpha: 0.15
    sigma: null
    sigma_position: 1.0
    similarity: mixed
    scale: range
    categorical_features: from_data
    max_neighbors: 100
    walk: true
    search: exact
  mlknn:
    _target_: mlknn_rw.MLkNN
    _label_: ML-kNN
    n_neighbors: 10
    smoothing: 1.0
    ties: mulan
    scale: range
    categorical_features: from_data
    search: exact
  brknn:
    _target_: mlknn_rw.BRkNN
    _label_: BRkNN
    n_neighbors: 10
    ties: all
    scale: range
    categorical_features: from_data
    search: exact
  lwelm:
    _target_: mlknn_rw.LWELM
    _label_: LW-ELM
    n_hidden: 350
    C: 200.0
    weighting: sqrt
    scale: range
    random_state: from_fold
  mlknn_tuned:
    _target_: mlknn_rw.TunedThresholds
    _label_: ML-kNN (tuned thresholds)
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: mulan
      scale: standard
      categorical_features: from_data
      search: exact
    n_splits: 3
    random_state: from_fold
  logistic_tuned:
    _target_: mlknn_rw.TunedThresholds
    _label_: Logistic regression (tuned thresholds)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: sklearn.preprocessing.MaxAbsScaler
      - _target_: sklearn.multiclass.OneVsRestClassifier
        estimator:
          _target_: sklearn.linear_model.LogisticRegression
          C: 1.0
          solver: liblinear
          intercept_scaling: 10
          random_state: 0
    n_splits: 3
    random_state: from_fold
data: null
test: null
labels: null
drop: null
groups: null
outside: null
seed: 0
max_folds: null
time_limit: null
n_jobs: -1
progress: false
output: results/unseen
store: results/store
export_folds: false
title: Datasets unseen in the design of the label-adaptive classifier
metrics:
- f_macro
- f_micro
- average_precision
- hamming_loss
conventions: default
significance: 0.05
control: label_adaptive
settings: {}
variants: {}
views: {}
like_for_like: {}
aside: []
outputs:
  by_dataset: {}
  t_test:
    shown: 1
  seconds:
    kind: cost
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
