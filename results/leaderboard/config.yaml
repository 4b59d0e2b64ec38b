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
  brwdknn:
    _target_: mlknn_rw.BRWDkNN
    _label_: BRWDkNN
    _reconstruction_: true
    n_neighbors: 5
    beta: 8.0
    learning_rate: 0.1
    max_iter: 30
    scale: standard
    categorical_features: null
  mwbrwdnn:
    _target_: mlknn_rw.MWBRWDNN
    _label_: MWBRWDNN
    _reconstruction_: true
    n_neighbors: 5
    beta: 8.0
    learning_rate: 0.1
    n_steps: 30
    scale: standard
    categorical_features: null
  mlros:
    _target_: mlknn_rw.ResampledClassifier
    _label_: ML-ROS ({base})
    sampler:
      _target_: mlknn_rw.MLROS
      sampling_ratio: 0.1
      random_state: from_fold
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first
      scale: null
      categorical_features: null
      search: exact
    scale: standard
  mlsmote:
    _target_: mlknn_rw.ResampledClassifier
    _label_: ML-SMOTE ({base})
    sampler:
      _target_: mlknn_rw.MLSMOTE
      n_neighbors: 5
      label_rule: half
      scale: range
      categorical_features: from_data
      random_state: from_fold
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first
      scale: null
      categorical_features: null
      search: exact
    scale: standard
  mlsol:
    _target_: mlknn_rw.ResampledClassifier
    _label_: MLSOL ({base})
    sampler:
      _target_: mlknn_rw.MLSOL
      sampling_ratio: 0.3
      n_neighbors: 5
      scale: range
      categorical_features: from_data
      random_state: from_fold
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first
      scale: null
      categorical_features: null
      search: exact
    scale: standard
  mlonc:
    _target_: mlknn_rw.ResampledClassifier
    _label_: MLONC ({base})
    sampler:
      _target_: mlknn_rw.MLONC
      sampling_ratio: 0.6
      scale: null
      categorical_features: from_data
      random_state: from_fold
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first
      scale: null
      categorical_features: null
      search: exact
    scale: standard
  drsmote:
    _target_: mlknn_rw.ResampledClassifier
    _label_: DR-SMOTE ({base})
    _reconstruction_: true
    sampler:
      _target_: mlknn_rw.DRSMOTE
      sampling_ratio: 0.1
      n_neighbors: 5
      scale: range
      categorical_features: from_data
      random_state: from_fold
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first
      scale: null
      categorical_features: null
      search: exact
    scale: standard
  cocoa:
    _target_: mlknn_rw.COCOA
    _label_: COCOA ({base})
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first
      scale: null
      categorical_features: null
      search: exact
    n_couplings: 10
    scale: standard
    random_state: from_fold
  lwelm:
    _target_: mlknn_rw.LWELM
    _label_: LW-ELM
    n_hidden: 350
    C: 200.0
    weighting: sqrt
    scale: range
    random_state: from_fold
  mlknn_standard:
    _target_: mlknn_rw.MLkNN
    _label_: ML-kNN (z-scored)
    n_neighbors: 10
    smoothing: 1.0
    ties: first
    scale: standard
    categorical_features: null
    search: exact
  ecc:
    _target_: mlknn_rw.ECC
    _label_: ECC ({base})
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first
      scale: null
      categorical_features: null
      search: exact
    n_chains: 10
    max_samples: 0.67
    bootstrap: false
    voting: soft
    scale: standard
    random_state: from_fold
  rakel_mlknn:
    _target_: mlknn_rw.RAkEL
    _label_: RAkEL ({base})
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first
      scale: standard
      categorical_features: null
      search: exact
    subset_size: 3
    n_estimators: null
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
  logistic:
    _target_: sklearn.pipeline.make_pipeline
    _label_: Logistic regression
    _args_:
    - _target_: sklearn.preprocessing.MaxAbsScaler
    - _target_: sklearn.multiclass.OneVsRestClassifier
      estimator:
        _target_: sklearn.linear_model.LogisticRegression
        C: 1.0
        solver: liblinear
        intercept_scaling: 10
        random_state: 0
  extra_trees:
    _target_: sklearn.ensemble.ExtraTreesClassifier
    _label_: Extra trees
    n_estimators: 100
    n_jobs: 1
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
  extra_trees_tuned:
    _target_: mlknn_rw.TunedThresholds
    _label_: Extra trees (tuned thresholds)
    estimator:
      _target_: sklearn.ensemble.ExtraTreesClassifier
      n_estimators: 100
      n_jobs: 1
      random_state: from_fold
    n_splits: 3
    random_state: from_fold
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
output: results/leaderboard
store: results/store
export_folds: false
title: Leaderboard
metrics:
- f_macro
- f_micro
- average_precision
- hamming_loss
conventions: default
significance: 0.05
control: label_adaptive
settings: {}
variants:
  alone:
    of:
    - label_adaptive
    - csmlaknn
    - brwdknn
    - mwbrwdnn
    - mlros
    - mlsmote
    - mlsol
    - mlonc
    - drsmote
    - cocoa
    - lwelm
    - mlknn_standard
    - ecc
    - rakel_mlknn
    - mlrwknn
    - mlknn
    - brknn
    - logistic
    - extra_trees
    - mlknn_tuned
    - logistic_tuned
    - extra_trees_tuned
    folds: 1
    measure: time
views: {}
like_for_like: {}
aside:
- label_adaptive_micro
- label_adaptive_hamming
- label_adaptive_no_feature_weights
- label_adaptive_no_projection
- label_adaptive_no_key_features
- label_adaptive_no_kriging
- label_adaptive_no_label_weights
- label_adaptive_no_label_correlation
outputs:
  means: {}
  means_design:
    kind: means
    title: The five datasets that the label-adaptive classifier was designed on
    datasets:
    - emotions
    - yeast
    - medical
    - birds
    - cal500
  means_rest:
    kind: means
    title: The other eight, run once with frozen defaults
    datasets:
    - flags
    - enron
    - scene
    - genbase
    - image
    - foodtruck
    - plantpseaac
    - water-quality
    note: The prototype that the design started from had seen these too.
  rivals:
    kind: scores
    metrics:
    - f_macro
    methods:
    - label_adaptive
    - csmlaknn
    - mlknn_tuned
    - logistic_tuned
    - extra_trees_tuned
  paper_1:
    kind: scores
    title: Average precision on the MLRWKNN paper's datasets
    metrics:
    - average_precision
    datasets:
    - flags
    - genbase
    - medical
    - scene
    - yeast
    methods:
    - label_adaptive
    - mlrwknn
    - mlknn
  scores:
    shown: 0
  ablation:
    kind: means
    title: Other targets, and the classifier without each of its parts
    methods:
    - label_adaptive
    - label_adaptive_micro
    - label_adaptive_hamming
    - label_adaptive_no_feature_weights
    - label_adaptive_no_projection
    - label_adaptive_no_key_features
    - label_adaptive_no_kriging
    - label_adaptive_no_label_weights
    - label_adaptive_no_label_correlation
  cd: {}
  friedman: {}
  wilcoxon:
    shown: 3
  wilcoxon_rest:
    kind: wilcoxon
    title: '{title}, on the other eight'
    metrics:
    - f_macro
    datasets:
    - flags
    - enron
    - scene
    - genbase
    - image
    - foodtruck
    - plantpseaac
    - water-quality
    shown: 0
  time:
    methods:
    - alone
    note: From the first fold, each method alone and warmed up.
  seconds:
    kind: cost
    methods:
    - alone
    note: From the first fold, each method alone and warmed up.
  per_label:
    methods:
    - label_adaptive
    - csmlaknn
    - mlknn_standard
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
