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
  bibtex:
    path: null
    labels: null
  corel5k:
    path: null
    labels: null
  20ng:
    path: null
    labels: null
  ohsumed:
    path: null
    labels: null
  slashdot:
    path: null
    labels: null
  langlog:
    path: null
    labels: null
  reuters-k500:
    path: null
    labels: null
  stackex-chess:
    path: null
    labels: null
  stackex-coffee:
    path: null
    labels: null
  3sources-bbc:
    path: null
    labels: null
  yahoo-arts:
    path: null
    labels: null
  yahoo-health:
    path: null
    labels: null
  virusgo:
    path: null
    labels: null
  gnegativego:
    path: null
    labels: null
  humango:
    path: null
    labels: null
  gpositivepseaac:
    path: null
    labels: null
  chd49:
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
    _note_: By the authors of this benchmark.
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
    ties: first_if_registered
  mlrwr:
    _target_: mlknn_rw.MLRWR
    _label_: ML-RWR
    _reconstruction_: true
    _note_: Its k and restart probability were the nearest of nine settings to the
      printed yeast row.
    n_neighbors: 10
    restart: 0.8
    scale: null
    categorical_features: from_data
    ties: first_if_registered
  mlknn:
    _target_: mlknn_rw.MLkNN
    _label_: ML-kNN
    n_neighbors: 10
    smoothing: 1.0
    ties: mulan_if_registered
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
  clr_corrected:
    _target_: mlknn_rw.CLR
    _label_: CLR ({base}, corrected)
    estimator: null
    drop_later_votes: false
    categorical_features: from_data
  lp_corrected:
    _target_: mlknn_rw.LabelPowerset
    _label_: LP ({base}, corrected)
    estimator: null
    scores: marginal
    ties: mulan
    random_state: 1
    categorical_features: from_data
  homer:
    _target_: mlknn_rw.HOMER
    _label_: HOMER ({base})
    estimator: null
    n_children: 3
    clustering: mulan
    label_names: from_data
    random_state: 10
    categorical_features: from_data
  rakel:
    _target_: mlknn_rw.RAkEL
    _label_: RAkEL ({base})
    estimator: null
    subset_size: 3
    n_estimators: null
    ties: mulan
    random_state: 0
    categorical_features: from_data
  ranksvm:
    _target_: mlknn_rw.RankSVM
    _label_: Rank-SVM
    C: 1.0
    kernel: linear
    gamma: null
    degree: 3
    coef0: 1.0
    max_iter: 50
    scale: range
    categorical_features: from_data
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
    ties: first_if_registered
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
    ties: first_if_registered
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
    ties: first_if_registered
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
      ties: first_if_registered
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
      ties: first_if_registered
      random_state: from_fold
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first_if_registered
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
      ties: first_if_registered
      random_state: from_fold
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first_if_registered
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
      ties: first_if_registered
      random_state: from_fold
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first_if_registered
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
      ties: first_if_registered
      random_state: from_fold
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: first_if_registered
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
      ties: first_if_registered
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
    ties: first_if_registered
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
      ties: first_if_registered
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
      ties: first_if_registered
      scale: standard
      categorical_features: null
      search: exact
    subset_size: 3
    n_estimators: null
    random_state: from_fold
  logistic_tuned:
    _target_: mlknn_rw.TunedThresholds
    _label_: Logistic regression (searched, tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: standard
      - _target_: mlknn_rw.BinaryRelevance
        estimator:
          _target_: sklearn.linear_model.LogisticRegression
          solver: liblinear
          intercept_scaling: 10
          random_state: 0
    param_grid:
      unitscaler__scale:
      - standard
      - range
      binaryrelevance__estimator__C:
      - 1
      - 10
      - 100
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  linear_svm:
    _target_: mlknn_rw.TunedThresholds
    _label_: Linear SVM (searched, tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: standard
      - _target_: mlknn_rw.BinaryRelevance
        estimator:
          _target_: sklearn.svm.LinearSVC
          random_state: 0
    param_grid:
      unitscaler__scale:
      - standard
      - range
      binaryrelevance__estimator__C:
      - 0.1
      - 1
      - 10
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  random_forest:
    _target_: mlknn_rw.TunedThresholds
    _label_: Random forest (tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: range
      - _target_: sklearn.ensemble.RandomForestRegressor
        n_estimators: 100
        max_features: sqrt
        random_state: from_fold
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
  lightgbm:
    _target_: mlknn_rw.TunedThresholds
    _label_: LightGBM (tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: range
      - _target_: mlknn_rw.BinaryRelevance
        estimator:
          _target_: lightgbm.LGBMClassifier
          n_estimators: 100
          learning_rate: 0.1
          num_leaves: 15
          min_child_samples: 5
          reg_lambda: 1.0
          colsample_bytree: 0.3
          max_bin: 63
          force_col_wise: true
          deterministic: true
          n_jobs: 1
          verbose: -1
          random_state: from_fold
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  mlp:
    _target_: mlknn_rw.TunedThresholds
    _label_: MLP (searched, tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: standard
      - _target_: mlknn_rw.MLP
        n_hidden: 256
        alpha: 0.001
        random_state: from_fold
    param_grid:
      unitscaler__scale:
      - standard
      - range
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  ecc_trees:
    _target_: mlknn_rw.TunedThresholds
    _label_: ECC over C4.5 (tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: range
      - _target_: mlknn_rw.ECC
        estimator:
          _target_: mlknn_rw.C45
        n_chains: 10
        scale: null
        random_state: from_fold
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  lift:
    _target_: mlknn_rw.TunedThresholds
    _label_: LIFT (searched, tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: standard
      - _target_: mlknn_rw.LIFT
        ratio: 0.1
        n_rounds: 10
        random_state: from_fold
    param_grid:
      lift__C:
      - 1
      - 30
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  boomer:
    _target_: mlknn_rw.TunedThresholds
    _label_: BOOMER (tuned cut)
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: range
      - _target_: mlrl.boosting.BoomerClassifier
        max_rules: 1000
        parallel_rule_refinement: 'false'
        parallel_statistic_update: 'false'
        parallel_prediction: 'false'
        random_state: 1
    n_splits: 3
    micro_weight: 0.1
    categorical_features: from_data
    random_state: from_fold
  catboost:
    _target_: mlknn_rw.TunedThresholds
    _label_: CatBoost (small, tuned cut)
    _note_: 200 trees of depth 4, to fit the time limit. CatBoost's default is 1,000
      of depth 6.
    estimator:
      _target_: sklearn.pipeline.make_pipeline
      _args_:
      - _target_: mlknn_rw.UnitScaler
        scale: range
      - _target_: catboost.CatBoostClassifier
        loss_function: MultiLogloss
        iterations: 200
        learning_rate: 0.15
        depth: 4
        border_count: 16
        rsm: 0.1
        leaf_estimation_iterations: 1
        bootstrap_type: Bernoulli
        subsample: 0.5
        sampling_frequency: PerTree
        allow_const_label: true
        allow_writing_files: false
        thread_count: 1
        verbose: false
        random_seed: from_fold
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
  mlknn_tuned:
    _target_: mlknn_rw.TunedThresholds
    _label_: ML-kNN (tuned cut)
    estimator:
      _target_: mlknn_rw.MLkNN
      n_neighbors: 10
      smoothing: 1.0
      ties: mulan_if_registered
      scale: range
      categorical_features: from_data
      search: exact
    n_splits: 3
    micro_weight: 0.1
    random_state: from_fold
  mlrwknn_tuned:
    _target_: mlknn_rw.TunedThresholds
    _label_: MLRWKNN (tuned cut)
    estimator:
      _target_: mlknn_rw.MLRWKNN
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
      ties: first_if_registered
    n_splits: 3
    micro_weight: 0.1
    random_state: from_fold
  csmlaknn_tuned:
    _target_: mlknn_rw.TunedThresholds
    _label_: CS-MLAkNN (tuned cut)
    estimator:
      _target_: mlknn_rw.CSMLAkNN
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
      ties: first_if_registered
    n_splits: 3
    micro_weight: 0.1
    random_state: from_fold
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
  dummy:
    _target_: mlknn_rw.LabelFrequency
    _label_: Label frequency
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
output: results/benchmark
store: null
export_folds: false
title: Multi-label benchmark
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
  advice:
    note: A tuned cut is a calibration of the method's scores, and a decision rule
      learnt from the training rows. A model serves one measure at a time, so set
      its target to yours.
  standings:
    note: A tuned cut is a calibration of the method's scores, and a decision rule
      learnt from the training rows. A model serves one measure at a time, so set
      its target to yours.
  by_set: {}
  standings_unseen:
    kind: standings
    title: '{title} that played no part in the design of Label-adaptive kNN'
    note: Eleven of the seventeen are text, three have GO features, and one is a sibling
      of a set that its prototype saw.
    needs: label_adaptive
    datasets:
    - bibtex
    - corel5k
    - 20ng
    - ohsumed
    - slashdot
    - langlog
    - reuters-k500
    - stackex-chess
    - stackex-coffee
    - 3sources-bbc
    - yahoo-arts
    - yahoo-health
    - virusgo
    - gnegativego
    - humango
    - gpositivepseaac
    - chd49
  standings_clean:
    kind: standings
    title: '{title} without many duplicates or GO features'
    note: In genbase, gnegativego, virusgo, langlog, enron and reuters-k500, over
      a tenth of the test rows have a duplicate in training. In virusgo, gnegativego
      and humango, the GO features nearly state the labels. Those seven are left out
      here.
    datasets:
    - emotions
    - yeast
    - medical
    - birds
    - cal500
    - flags
    - scene
    - image
    - foodtruck
    - plantpseaac
    - water-quality
    - bibtex
    - corel5k
    - 20ng
    - ohsumed
    - slashdot
    - stackex-chess
    - stackex-coffee
    - 3sources-bbc
    - yahoo-arts
    - yahoo-health
    - gpositivepseaac
    - chd49
  pareto: {}
  ranks_by_kind: {}
  win_rates: {}
  unfinished: {}
  cd: {}
  friedman: {}
  scores:
    shown: 0
  label_summary: {}
  per_label: {}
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
