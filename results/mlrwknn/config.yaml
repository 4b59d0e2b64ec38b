datasets:
  flags:
    path: null
    labels: null
  genbase:
    path: null
    labels: null
  medical:
    path: null
    labels: null
  scene:
    path: null
    labels: null
  yeast:
    path: null
    labels: null
  mediamill:
    path: null
    labels: null
methods:
  brknn:
    _target_: mlknn_rw.BRkNN
    _label_: BRkNN
    n_neighbors: 10
    ties: all
    scale: range
    categorical_features: from_data
    search: exact
  clr:
    _target_: mlknn_rw.CLR
    _label_: CLR
    estimator: null
    drop_later_votes: true
    categorical_features: from_data
  homer:
    _target_: mlknn_rw.HOMER
    _label_: HOMER
    estimator: null
    n_children: 3
    clustering: mulan
    label_names: from_data
    random_state: 10
    categorical_features: from_data
  lp:
    _target_: mlknn_rw.LabelPowerset
    _label_: LP
    estimator: null
    scores: mulan
    ties: mulan
    random_state: 1
    categorical_features: from_data
  mlknn:
    _target_: mlknn_rw.MLkNN
    _label_: ML-kNN
    n_neighbors: 10
    smoothing: 1.0
    ties: mulan
    scale: range
    categorical_features: from_data
    search: exact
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
  rakel:
    _target_: mlknn_rw.RAkEL
    _label_: RAkEL
    estimator: null
    subset_size: 3
    n_estimators: null
    ties: mulan
    random_state: 0
    categorical_features: from_data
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
  clr_corrected:
    _target_: mlknn_rw.CLR
    _label_: CLR (corrected)
    estimator: null
    drop_later_votes: false
    categorical_features: from_data
  lp_corrected:
    _target_: mlknn_rw.LabelPowerset
    _label_: LP (corrected)
    estimator: null
    scores: marginal
    ties: mulan
    random_state: 1
    categorical_features: from_data
data: null
test: null
labels: null
seed: 0
max_folds: null
n_jobs: -1
progress: false
output: results/mlrwknn
store: results/store
title: Reproduction of "A novel multi-label classification algorithm based on K-nearest
  neighbor and random walk"
metrics:
- ranking_loss
- one_error
- coverage
- average_precision
significance: 0.05
control: mlrwknn
settings:
  all:
    mlrwknn:
      scale: null
  flags:
    mlrwknn:
      n_neighbors: 23
  genbase:
    mlrwknn:
      n_neighbors: 3
  medical:
    mlrwknn:
      n_neighbors: 4
  scene:
    mlrwknn:
      n_neighbors: 29
  yeast:
    mlrwknn:
      n_neighbors: 32
  mediamill:
    mlrwknn:
      n_neighbors: 4
variants:
  gaussian:
    of: mlrwknn
    label: MLRWKNN, Gaussian
    datasets:
    - flags
    - genbase
    set:
      similarity: gaussian
  reciprocal:
    of: mlrwknn
    label: MLRWKNN, reciprocal
    datasets:
    - flags
    - genbase
    set:
      similarity: reciprocal
  scaled:
    of: mlrwknn
    label: MLRWKNN, {value}, range-scaled
    datasets:
    - flags
    - genbase
    set:
      scale: range
    vary:
      similarity:
      - gaussian
      - reciprocal
      - mixed
  vote:
    of: mlrwknn
    label: Plain vote of the K neighbours
    set:
      walk: false
  auto:
    of: mlrwknn
    label: MLRWKNN, K searched
    set:
      n_neighbors: auto
  k:
    of: mlrwknn
    label: K = {value}
    datasets:
    - scene
    vary:
      n_neighbors:
      - 1
      - 2
      - 3
      - 5
      - 8
      - 12
      - 18
      - 29
      - 45
      - 70
      - 100
      - 150
      - 220
  u:
    of: mlrwknn
    label: u = {value}
    datasets:
    - scene
    vary:
      sigma_position:
      - 0.0
      - 0.02
      - 0.05
      - 0.1
      - 0.15
      - 0.2
      - 0.3
      - 0.4
      - 0.5
      - 0.6
      - 0.8
      - 1.0
  alpha:
    of: mlrwknn
    label: α = {value}
    datasets:
    - scene
    vary:
      alpha:
      - 0.01
      - 0.05
      - 0.1
      - 0.15
      - 0.2
      - 0.3
      - 0.4
      - 0.5
      - 0.6
      - 0.7
      - 0.8
      - 0.9
      - 1.0
  alone:
    of:
    - mlrwknn
    - mlrwr
    folds: 3
    measure: time
  traced:
    of:
    - mlrwknn
    - mlrwr
    folds: 1
    measure: memory
views:
  as_printed:
    title: as printed
    by_method:
      mlrwknn:
        ranking_loss_ties: correct
  ties_index:
    title: Higher label first (Mulan)
  ties_correct:
    title: Tie is correct
    rules:
      ranking_loss_ties: correct
  ties_half:
    title: Tie is half wrong
    rules:
      ranking_loss_ties: half
  ties_wrong:
    title: Tie is wrong (eq. 22)
    rules:
      ranking_loss_ties: wrong
like_for_like:
  clr: clr_corrected
  lp: lp_corrected
aside:
- mlrwr
- clr_corrected
- lp_corrected
outputs:
  verdicts: {}
  heat_map:
    views:
    - as_printed
  table_01:
    kind: printed_datasets
    title: Table 1. {title}
  table_02:
    kind: by_dataset
    title: Table 2. Similarity measures
    datasets:
    - flags
    - genbase
    methods:
    - gaussian
    - reciprocal
    - mlrwknn
    views:
    - as_printed
    - like_for_like
  table_02_scaled:
    kind: by_dataset
    title: The similarity measures on range-scaled features (a setting chosen after
      seeing Table 2)
    datasets:
    - flags
    - genbase
    methods:
    - scaled
  table_03:
    kind: improvement
    title: Table 3. Improvement from the proposed similarity
    datasets:
    - flags
    - genbase
    methods:
    - mlrwknn
    - gaussian
    - reciprocal
    views:
    - as_printed
    - like_for_like
  table_04:
    kind: by_dataset
    title: Table 4. Graph construction
    datasets:
    - medical
    - yeast
    methods:
    - mlrwr
    - mlrwknn
    views:
    - as_printed
    - like_for_like
  table_05:
    kind: printed_choice
    title: Table 5. The printed K, and the K that the search finds on training rows
    methods:
    - auto
    metrics:
    - average_precision
    column: k
    parameter: n_neighbors
  table_06:
    kind: by_dataset
    title: Table 6. Yeast
    datasets:
    - yeast
    views:
    - as_printed
    - like_for_like
  table_07:
    kind: by_dataset
    title: Table 7. Flags
    datasets:
    - flags
    views:
    - as_printed
    - like_for_like
  table_08:
    kind: by_dataset
    title: Table 8. Genbase
    datasets:
    - genbase
    views:
    - as_printed
    - like_for_like
  table_09:
    kind: by_dataset
    title: Table 9. Scene
    datasets:
    - scene
    views:
    - as_printed
    - like_for_like
  table_10:
    kind: by_dataset
    title: Table 10. Mediamill
    datasets:
    - mediamill
    views:
    - as_printed
    - like_for_like
  table_11:
    kind: by_dataset
    title: Table 11. Medical
    datasets:
    - medical
    views:
    - as_printed
    - like_for_like
  tie_rules:
    kind: views
    title: Ranking loss under each rule for tied scores
    metrics:
    - ranking_loss
    compare:
    - ties_index
    - ties_correct
    - ties_half
    - ties_wrong
  walk_control:
    kind: by_dataset
    title: MLRWKNN against the plain vote of its neighbours
    methods:
    - mlrwknn
    - vote
  figure_4:
    kind: sweep
    title: Figure 4. {title}
    methods:
    - k
    axis: K
    log: true
  figure_5:
    kind: sweep
    title: Figure 5. {title}
    methods:
    - u
    axis: u, the position of σ
  figure_6:
    kind: sweep
    title: Figure 6. {title}
    methods:
    - alpha
    axis: α
  cd:
    views:
    - as_printed
    - like_for_like
  friedman:
    views:
    - as_printed
    - like_for_like
  nemenyi:
    views:
    - as_printed
    - like_for_like
    shown: 0
  wilcoxon:
    shown: 0
  walk_test:
    kind: t_test
    title: Does the walk add anything? {title}
    methods:
    - mlrwknn
    - vote
  seconds_alone:
    kind: cost
    methods:
    - alone
    note: Each runs alone, warmed up, with nothing shared or cached.
  memory_alone:
    kind: cost
    methods:
    - traced
    memory: true
  time:
    metrics:
    - average_precision
  seconds:
    kind: cost
  per_label:
    methods:
    - mlrwknn
    - mlknn
    - brknn
paper:
  printed: mlrwknn
  columns:
    BRkNN: brknn
    CLR: clr
    HOMER: homer
    LP: lp
    ML-kNN: mlknn
    Rank-SVM: ranksvm
    RAkEL: rakel
    MLRWKNN: mlrwknn
    MLRWKNN/gaussian: mlrwknn_gaussian
    MLRWKNN/reciprocal: mlrwknn_reciprocal
    ML-RWR: mlrwr
  notes:
  - method:
    - ML-kNN
    dataset:
    - medical
    text: We equal Mulan with Weka 3.9.7. Older Weka ranks scores under 1e-6 apart
      as equal, which gives the printed value.
  - method:
    - Rank-SVM
    dataset:
    - yeast
    - scene
    - genbase
    - medical
    text: The printed row looks like one fold (its one-error is a whole count of one
      fold's rows), and no kernel or C is given.
  - method:
    - Rank-SVM
    dataset:
    - flags
    text: The printed row is worse than chance, as when the solver stalls on unscaled
      features. We scale them.
  - method:
    - MLRWKNN/gaussian
    - MLRWKNN/reciprocal
    dataset:
    - genbase
    text: Counted as an unscaled number, the protein identifier dominates the distance;
      see table_02_scaled.
  - method:
    - MLRWKNN
    dataset:
    - medical
    text: Tables 4 and 11 print different values for this cell. With K = 4, tied neighbours
      and scores weigh heavily, and the paper gives no rule for them.
  - method:
    - MLRWKNN
    - MLRWKNN/gaussian
    - MLRWKNN/reciprocal
    verdict:
    - close
    text: The paper gives neither its folds nor its scaling.
  - method:
    - ML-RWR
    text: Its graph, weights and parameters are guesses.
slow:
  mediamill:
  - ranksvm
run_slow: false
protocol:
  splitter: mulan
  folds: 10
  repeats: 1
backend:
  name: local
