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
    _label_: ML-ROS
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
    _label_: ML-SMOTE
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
    _label_: MLSOL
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
    _label_: MLONC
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
    _label_: DR-SMOTE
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
    _label_: COCOA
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
    _label_: ECC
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
    _label_: RAkEL (ML-kNN)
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
data: null
test: null
labels: null
seed: 0
max_folds: null
n_jobs: -1
progress: false
output: results/csmlaknn
store: results/store
title: 'Reproduction of "CS-MLAkNN: A Cost-Sensitive Adaptive k-Nearest Neighbors
  Algorithm for Imbalanced Multi-Label Learning"'
metrics:
- f_macro
- f_micro
- f_example
- g_macro
- g_micro
- g_example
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
    title: as printed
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
  verdicts: {}
  heat_map:
    views:
    - as_printed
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
    title: Table 1. {title}
    note: The paper's "MeanIR" is set beside mean neg/pos.
  table_02:
    kind: datasets
    title: Table 2. {title}
  table_04:
    kind: scores
    title: Table 4. {title}
    metrics:
    - f_macro
    views:
    - as_printed
    - like_for_like
  table_05:
    kind: scores
    title: Table 5. {title}
    metrics:
    - f_micro
    views:
    - as_printed
    - like_for_like
  table_06:
    kind: scores
    title: Table 6. {title}
    metrics:
    - f_example
    views:
    - as_printed
    - like_for_like
  table_07:
    kind: scores
    title: Table 7. {title}
    metrics:
    - g_macro
    views:
    - as_printed
    - like_for_like
  table_08:
    kind: scores
    title: Table 8. {title}
    metrics:
    - g_micro
    views:
    - as_printed
    - like_for_like
  table_09:
    kind: scores
    title: Table 9. {title}
    metrics:
    - g_example
    views:
    - as_printed
    - like_for_like
  means:
    views:
    - as_printed
    - like_for_like
  figure_4:
    kind: cd
    title: Figure 4. {title}
    views:
    - as_printed
    - like_for_like
  friedman:
    views:
    - as_printed
    - like_for_like
  table_10:
    kind: printed_posthoc
    title: Table 10. {title}
    metrics:
    - f_macro
    views:
    - as_printed
    - like_for_like
  table_11:
    kind: printed_posthoc
    title: Table 11. {title}
    metrics:
    - f_micro
    views:
    - as_printed
    - like_for_like
  table_12:
    kind: printed_posthoc
    title: Table 12. {title}
    metrics:
    - f_example
    views:
    - as_printed
    - like_for_like
  table_13:
    kind: printed_posthoc
    title: Table 13. {title}
    metrics:
    - g_macro
    views:
    - as_printed
    - like_for_like
  table_14:
    kind: printed_posthoc
    title: Table 14. {title}
    metrics:
    - g_micro
    views:
    - as_printed
    - like_for_like
  table_15:
    kind: printed_posthoc
    title: Table 15. {title}
    metrics:
    - g_example
    views:
    - as_printed
    - like_for_like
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
    title: Table 16. The ablation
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
    title: Figure 5a. {title}
    methods:
    - beta
    metrics:
    - f_macro
    axis: β
    note: From one 5-fold run.
  figure_5b:
    kind: objective
    title: Figure 5b. {title}
    methods:
    - eta
    note: From one fold of yeast; the paper names no dataset.
  figure_6:
    kind: bars
    title: Figure 6. The ablation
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
    title: Table 17. {title}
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
    text: The paper gives no parameters; the size, C, scaling and threshold are a
      third party's or guessed.
slow: {}
run_slow: false
protocol:
  splitter: random
  folds: 5
  repeats: 10
backend:
  name: local
