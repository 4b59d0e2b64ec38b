datasets:
  emotions:
    path: null
    labels: null
  flags:
    path: null
    labels: null
  medical:
    path: null
    labels: null
  enron:
    path: null
    labels: null
  yeast:
    path: null
    labels: null
  scene:
    path: null
    labels: null
  genbase:
    path: null
    labels: null
  bio3:
    path: null
    labels: null
  image:
    path: null
    labels: null
  birds:
    path: null
    labels: null
  foodtruck:
    path: null
    labels: null
  plantpseaac:
    path: null
    labels: null
  cal500:
    path: null
    labels: null
  water-quality:
    path: null
    labels: null
methods:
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
  csmlaknn_fitted:
    _target_: mlknn_rw.CSMLAkNN
    _label_: CS-MLAkNN (cost fitted to the table)
    _note_: Its cost rule was chosen after seeing the printed tables.
    _ranked_: false
    n_neighbors: auto
    min_neighbors: 3
    max_neighbors: 20
    inner_folds: 5
    learn_weights: true
    label_cost: fitted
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
output: results/csmlaknn
store: results/store
export_folds: false
title: 'Reproduction of "CS-MLAkNN: A Cost-Sensitive Adaptive k-Nearest Neighbors
  Algorithm for Imbalanced Multi-Label Learning"'
metrics:
- f_macro
- f_micro
- f_example
- g_macro
- g_micro
- g_example
conventions: default
decisions: own
significance: 0.05
control: csmlaknn
settings: {}
variants:
  vote:
    of:
    - mlros
    - mlsmote
    - mlsol
    - mlonc
    - drsmote
    - cocoa
    - ecc
    - rakel_mlknn
    label: '{method}, 5-NN vote'
    folds: 5
    set:
      estimator:
        _target_: mlknn_rw.BRkNN
        n_neighbors: 5
        ties: first
        scale: standard
  base:
    of: csmlaknn
    label: M0 Base
    datasets:
    - emotions
    - genbase
    - birds
    - image
    set:
      learn_weights: false
      label_cost: null
      n_neighbors: 10
  ka:
    of: csmlaknn
    label: M1 Base + KA
    datasets:
    - emotions
    - genbase
    - birds
    - image
    set:
      learn_weights: false
      label_cost: null
  cs:
    of: csmlaknn
    label: M2 Base + CS
    datasets:
    - emotions
    - genbase
    - birds
    - image
    set:
      n_neighbors: 10
  unweighted:
    of: csmlaknn
    label: CS-MLAkNN without weights
    folds: 5
    set:
      learn_weights: false
  beta:
    of: csmlaknn
    label: β = {value}
    datasets:
    - yeast
    - medical
    - enron
    folds: 5
    vary:
      beta:
      - 2.0
      - 4.0
      - 6.0
      - 8.0
      - 10.0
      - 12.0
      - 14.0
  eta:
    of: csmlaknn
    label: η = {value}
    datasets:
    - yeast
    folds: 1
    set:
      n_neighbors: 10
    vary:
      learning_rate:
      - 0.01
      - 0.1
      - 0.5
  alone:
    of:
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
    folds: 1
    measure: time
views:
  as_printed:
    title: scored as the paper appears to have
    by_method:
      csmlaknn:
        g_skip_absent_labels: false
      csmlaknn_fitted:
        g_skip_absent_labels: false
      lwelm:
        g_skip_absent_labels: false
      brwdknn:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
      mwbrwdnn:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
      cocoa:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
      mlknn_standard:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
        g_undefined_row: 0
        f_empty_row: 0
        fill_empty: true
      mlros:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
        g_undefined_row: 0
        f_empty_row: 0
        fill_empty: true
      mlsmote:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
        g_undefined_row: 0
        f_empty_row: 0
        fill_empty: true
      mlsol:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
        g_undefined_row: 0
        f_empty_row: 0
        fill_empty: true
      mlonc:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
        g_undefined_row: 0
        f_empty_row: 0
        fill_empty: true
      drsmote:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
        g_undefined_row: 0
        f_empty_row: 0
        fill_empty: true
      ecc:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
        g_undefined_row: 0
        f_empty_row: 0
        fill_empty: true
      rakel_mlknn:
        g_mean: precision_recall
        g_skip_absent_labels: false
        g_undefined_label: 0
        g_undefined_row: 0
        f_empty_row: 0
        fill_empty: true
  rates:
    title: sqrt(TPR·TNR)
    folds: 5
    rules:
      g_skip_absent_labels: false
  precision:
    title: sqrt(precision·recall)
    folds: 5
    rules:
      g_mean: precision_recall
      g_skip_absent_labels: false
      g_undefined_label: 0
  empty_is_one:
    title: 0/0 is 1
    folds: 5
  empty_is_zero:
    title: 0/0 is 0
    folds: 5
    rules:
      f_empty_row: 0
  filled:
    title: 0/0 is 0, and an empty prediction gets the top label
    folds: 5
    rules:
      g_mean: precision_recall
      g_skip_absent_labels: false
      g_undefined_label: 0
      g_undefined_row: 0
      f_empty_row: 0
      fill_empty: true
like_for_like: {}
aside: []
outputs:
  agreement:
    shown: 0
  claims:
    shown: 0
  claim_cases:
    shown: 0
  verdicts: {}
  heat_map:
    views:
    - as_printed
  heat_map_inferred:
    kind: heat_map
    title: '{title}, with settings chosen after seeing the tables'
    views:
    - inferred
  gap_cost_rule:
    kind: gaps
    title: CS-MLAkNN by its equations, and with the cost rule fitted to the table
    methods:
    - csmlaknn
    - csmlaknn_fitted
    column: csmlaknn
    views:
    - as_printed
  gap_g_formula:
    kind: gaps
    title: Which formula for G fits each printed column
    methods:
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
    metrics:
    - g_macro
    - g_micro
    compare:
    - rates
    - precision
    folds: 5
  gap_empty_rows:
    kind: gaps
    title: Which rule for empty rows fits each printed column on birds
    methods:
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
    datasets:
    - birds
    metrics:
    - f_example
    compare:
    - empty_is_one
    - empty_is_zero
    - filled
    folds: 5
  gap_empty_predictions:
    kind: gaps
    title: Whether filling empty predictions fits each printed column
    methods:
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
    metrics:
    - f_macro
    - f_micro
    - f_example
    compare:
    - empty_is_one
    - empty_is_zero
    - filled
    folds: 5
  gap_base_learner:
    kind: gaps
    title: Which base learner fits each printed column
    against: vote
    header:
    - ML-kNN (as the paper says)
    - Plain 5-NN vote (chosen after seeing the tables)
    views:
    - as_printed
    folds: 5
  repeated_cells:
    views:
    - as_printed
  table_01:
    kind: printed_datasets
    title: Tables 1 and 2. {title}
    note: The paper's "MeanIR" is set beside mean neg/pos.
  table_02:
    kind: datasets
    title: Our statistics for Table 2
  table_04_beside:
    kind: beside
    table: 4
  table_05_beside:
    kind: beside
    table: 5
  table_06_beside:
    kind: beside
    table: 6
  table_07_beside:
    kind: beside
    table: 7
  table_08_beside:
    kind: beside
    table: 8
  table_09_beside:
    kind: beside
    table: 9
  table_10_beside:
    kind: beside_posthoc
    title: Table 10. {title}
    metrics:
    - f_macro
  table_11_beside:
    kind: beside_posthoc
    title: Table 11. {title}
    metrics:
    - f_micro
  table_12_beside:
    kind: beside_posthoc
    title: Table 12. {title}
    metrics:
    - f_example
  table_13_beside:
    kind: beside_posthoc
    title: Table 13. {title}
    metrics:
    - g_macro
  table_14_beside:
    kind: beside_posthoc
    title: Table 14. {title}
    metrics:
    - g_micro
  table_15_beside:
    kind: beside_posthoc
    title: Table 15. {title}
    metrics:
    - g_example
  table_17_beside:
    kind: beside_seconds
    title: Table 17. {title}
    methods:
    - alone
  table_04:
    kind: scores
    title: Our scores for Table 4. {title}
    metrics:
    - f_macro
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_05:
    kind: scores
    title: Our scores for Table 5. {title}
    metrics:
    - f_micro
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_06:
    kind: scores
    title: Our scores for Table 6. {title}
    metrics:
    - f_example
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_07:
    kind: scores
    title: Our scores for Table 7. {title}
    metrics:
    - g_macro
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_08:
    kind: scores
    title: Our scores for Table 8. {title}
    metrics:
    - g_micro
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_09:
    kind: scores
    title: Our scores for Table 9. {title}
    metrics:
    - g_example
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  means:
    views:
    - like_for_like
    - as_printed
    - inferred
  figure_4:
    kind: cd
    title: Our Figure 4. {title}
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  friedman:
    views:
    - as_printed
    - like_for_like
  table_10:
    kind: printed_posthoc
    title: Our tests for Table 10. {title}
    metrics:
    - f_macro
    views:
    - as_printed
    - like_for_like
    shown: 0
  table_11:
    kind: printed_posthoc
    title: Our tests for Table 11. {title}
    metrics:
    - f_micro
    views:
    - as_printed
    - like_for_like
    shown: 0
  table_12:
    kind: printed_posthoc
    title: Our tests for Table 12. {title}
    metrics:
    - f_example
    views:
    - as_printed
    - like_for_like
    shown: 0
  table_13:
    kind: printed_posthoc
    title: Our tests for Table 13. {title}
    metrics:
    - g_macro
    views:
    - as_printed
    - like_for_like
    shown: 0
  table_14:
    kind: printed_posthoc
    title: Our tests for Table 14. {title}
    metrics:
    - g_micro
    views:
    - as_printed
    - like_for_like
    shown: 0
  table_15:
    kind: printed_posthoc
    title: Our tests for Table 15. {title}
    metrics:
    - g_example
    views:
    - as_printed
    - like_for_like
    shown: 0
  nemenyi:
    views:
    - as_printed
    - like_for_like
    shown: 0
  wilcoxon:
    shown: 1
  weights_test:
    kind: t_test
    title: Do the learnt weights help? {title}
    methods:
    - csmlaknn
    - unweighted
    metrics:
    - f_macro
    note: From the first 5-fold repeat.
  table_16:
    kind: by_dataset
    title: Our scores for the four variants of Table 16
    datasets:
    - emotions
    - genbase
    - birds
    - image
    methods:
    - base
    - ka
    - cs
    - csmlaknn
    note: CS is the learnt weights and the label costs; KA is the search for k, and
      without it k = 10. CS-MLAkNN is M3, with both.
  figure_5a:
    kind: sweep
    title: Our Figure 5a. {title}
    methods:
    - beta
    metrics:
    - f_macro
    axis: β
    note: From one 5-fold run.
  figure_5b:
    kind: objective
    title: Our Figure 5b. {title}
    methods:
    - eta
    note: From one fold of yeast; the paper names no dataset.
  figure_6:
    kind: bars
    title: Our Figure 6. The ablation
    datasets:
    - emotions
    - genbase
    - birds
    - image
    methods:
    - base
    - ka
    - cs
    - csmlaknn
    note: CS is the learnt weights and the label costs; KA is the search for k, and
      without it k = 10. CS-MLAkNN is M3, with both.
  choices:
    methods:
    - csmlaknn
  table_17:
    kind: cost
    title: Our times for Table 17. {title}
    shown: 0
    methods:
    - alone
    note: Each method runs alone on the first fold, warmed up, with nothing shared
      or cached.
  time: {}
  per_label:
    methods:
    - csmlaknn
    - mlknn_standard
    - lwelm
paper:
  printed: csmlaknn
  columns:
    CS-MLAkNN: csmlaknn
    BRWDkNN: brwdknn
    MWBRWDNN: mwbrwdnn
    ML-ROS: mlros
    ML-SMOTE: mlsmote
    MLSOL: mlsol
    MLONC: mlonc
    DR-SMOTE: drsmote
    COCOA: cocoa
    LW-ELM: lwelm
    ML-kNN: mlknn_standard
    ECC: ecc
    RAkEL: rakel_mlknn
  inferred:
    csmlaknn:
      label_cost: fitted
    mwbrwdnn:
      _target_: mlknn_rw.BRkNN
      n_neighbors: 5
      ties: first
      scale: standard
    mlros:
      estimator:
        _target_: mlknn_rw.BRkNN
        n_neighbors: 5
        ties: first
        scale: standard
    mlsmote:
      estimator:
        _target_: mlknn_rw.BRkNN
        n_neighbors: 5
        ties: first
        scale: standard
    mlsol:
      estimator:
        _target_: mlknn_rw.BRkNN
        n_neighbors: 5
        ties: first
        scale: standard
    mlonc:
      estimator:
        _target_: mlknn_rw.BRkNN
        n_neighbors: 5
        ties: first
        scale: standard
    drsmote:
      estimator:
        _target_: mlknn_rw.BRkNN
        n_neighbors: 5
        ties: first
        scale: standard
    ecc:
      estimator:
        _target_: mlknn_rw.BRkNN
        n_neighbors: 5
        ties: first
        scale: standard
      max_samples: 1.0
      voting: hard
    cocoa:
      _target_: mlknn_rw.ECC
      estimator:
        _target_: mlknn_rw.BRkNN
        n_neighbors: 5
        ties: first
        scale: standard
      max_samples: 1.0
      voting: hard
      bootstrap: true
      random_state: from_fold
    rakel_mlknn:
      estimator:
        _target_: mlknn_rw.BRkNN
        n_neighbors: 5
        ties: first
        scale: standard
      max_estimators: 30
      repeat_subsets: true
      strict_majority: true
      ties: lowest
  inferred_rules:
    fill_empty_ties: lower
  notes:
  - method:
    - MLSOL
    dataset:
    - medical
    text: The paper prints 0.1992 ± 0.0249 for this cell in all six tables.
  - method:
    - CS-MLAkNN
    verdict:
    - differs
    text: A larger positive cost than eq. 20 fits the printed column better; see gap_cost_rule.
  - method:
    - ML-ROS
    - ML-SMOTE
    - MLSOL
    - MLONC
    - DR-SMOTE
    - COCOA
    - ECC
    - RAkEL
    verdict:
    - differs
    text: The paper gives no parameters, and its base learner is in doubt; see gap_base_learner.
  - method:
    - COCOA
    dataset:
    - medical
    - enron
    - genbase
    verdict:
    - differs
    text: Undersampling leaves ML-kNN too few rows for the rarest labels, which are
      then predicted for most rows.
  - method:
    - BRWDkNN
    - MWBRWDNN
    verdict:
    - differs
    text: Its objective and defaults are guesses.
  - method:
    - LW-ELM
    verdict:
    - differs
    text: The paper gives no parameters; the size, C and threshold are a third party's
      or guessed, and the scaling was chosen against the printed emotions cell.
  claims:
    most_cells:
      says: CS-MLAkNN is best in most cells
      tests:
      - kind: most_wins
        methods: csmlaknn
        against:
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
      views:
      - like_for_like
      - as_printed
      - inferred
      - printed
      evidence:
      - table_04_beside
      - table_05_beside
      - table_06_beside
      - table_07_beside
      - table_08_beside
      - table_09_beside
    best_rank:
      says: It has the best average rank in four metrics, and the second in two
      tests:
      - kind: place
        methods: csmlaknn
        against:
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
        metrics:
        - f_macro
        - f_example
        - g_micro
        - g_example
      - kind: place
        methods: csmlaknn
        against:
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
        metrics:
        - f_micro
        - g_macro
        worst: 2
      views:
      - like_for_like
      - as_printed
      - inferred
      - printed
      evidence:
      - means
      note: BRWDkNN, MWBRWDNN and DR-SMOTE are reconstructions from abstracts, so
        a place behind one of them is weak evidence.
    ranking:
      says: The thirteen methods rank as in Tables 10-15
      tests:
      - kind: same_ranking
        methods:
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
      views:
      - like_for_like
      - as_printed
      - inferred
      evidence:
      - table_10_beside
      - table_11_beside
      - table_12_beside
      - table_13_beside
      - table_14_beside
      - table_15_beside
    arithmetic:
      says: Tables 10-15 follow from Tables 4-9
      tests:
      - kind: printed_z
        methods: csmlaknn
      views:
      - printed
    significant:
      says: It is significantly better than the other methods
      tests:
      - kind: significant
        methods: csmlaknn
        against:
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
      views:
      - like_for_like
      - as_printed
      - inferred
      - printed
      evidence:
      - wilcoxon
    improves_mlknn:
      says: It improves on ML-kNN
      tests:
      - kind: significant
        methods: csmlaknn
        against: mlknn_standard
      views:
      - like_for_like
      - as_printed
      - inferred
      - printed
    samplers:
      says: The samplers rank in the middle or below
      tests:
      - kind: place
        methods:
        - mlros
        - mlsmote
        - mlsol
        - mlonc
        - drsmote
        against:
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
        best: 5
        worst: 13
      views:
      - like_for_like
      - as_printed
      - inferred
      - printed
    imbalance_hurts:
      says: Imbalance lowers the methods' macro F
      tests:
      - kind: loss_with_imbalance
        methods:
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
        metrics: f_macro
      views:
      - like_for_like
      - as_printed
      - inferred
      - printed
    gain_grows:
      says: Its gain grows with imbalance (RQ2)
      tests:
      - kind: gain_with_imbalance
        methods: csmlaknn
        against:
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
      views:
      - like_for_like
      - as_printed
      - inferred
      - printed
      note: Where columns are scored by different formulas for G, the difference between
        the formulas also grows with imbalance.
    ablation_order:
      says: 'Each module adds to the last: base < KA < CS < both'
      tests:
      - kind: order
        methods:
        - base
        - ka
        - cs
        - csmlaknn
      evidence:
      - table_16
      - figure_6
    ablation_gain:
      says: The full method's gain over the base exceeds the deviations
      tests:
      - kind: better
        methods: csmlaknn
        against: base
        by: deviation
      evidence:
      - table_16
      - figure_6
    beta:
      says: Macro F peaks at β = 8
      tests:
      - kind: curve
        methods: beta
        shape: peak
        at: 8
        metrics: f_macro
      evidence:
      - figure_5a
      note: From one 5-fold run.
    eta_small:
      says: The loss falls steadily with η = 0.1, and too slowly with 0.01
      tests:
      - kind: descent
        methods: csmlaknn_eta_0.1
        path: steady
      - kind: ends_higher
        methods: csmlaknn_eta_0.01
        against: csmlaknn_eta_0.1
      evidence:
      - figure_5b
      note: From one fold of yeast; the paper names no dataset.
    eta_large:
      says: With η = 0.5 it oscillates, and ends higher
      tests:
      - kind: descent
        methods: csmlaknn_eta_0.5
        path: oscillating
      - kind: ends_higher
        methods: csmlaknn_eta_0.5
        against: csmlaknn_eta_0.1
      evidence:
      - figure_5b
      note: From one fold of yeast; the paper names no dataset.
    slower:
      says: It takes longer than most of the other methods
      tests:
      - kind: cost
        methods: csmlaknn_alone
        against: alone
        at_least: 1
      evidence:
      - table_17_beside
    prediction:
      says: It predicts as fast as standard kNN
      tests:
      - kind: cost
        methods: csmlaknn_alone
        against: mlknn_standard_alone
        of: prediction
        at_most: 2
      note: The paper claims the same order of cost, which we take as within a factor
        of two of ML-kNN. Each is timed once.
slow: {}
run_slow: false
protocol:
  splitter: random
  folds: 5
  repeats: 10
backend:
  name: local
tables: {}
