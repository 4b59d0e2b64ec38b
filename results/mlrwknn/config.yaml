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
    _label_: CLR ({base})
    estimator: null
    drop_later_votes: true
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
  lp:
    _target_: mlknn_rw.LabelPowerset
    _label_: LP ({base})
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
    ties: mulan_if_registered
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
    _label_: RAkEL ({base})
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
output: results/mlrwknn
store: results/store
export_folds: false
title: Reproduction of "A novel multi-label classification algorithm based on K-nearest
  neighbor and random walk"
metrics:
- ranking_loss
- one_error
- coverage
- average_precision
conventions: default
decisions: own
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
  unscaled:
    of: ranksvm
    label: Rank-SVM, unscaled
    datasets:
    - flags
    set:
      scale: null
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
    title: scored as the paper appears to have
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
  table_01:
    kind: printed_datasets
    title: Table 1. {title}
  table_02_beside:
    kind: beside
    table: 2
  table_03_beside:
    kind: beside_improvement
    title: Table 3. {title}
    methods:
    - mlrwknn
    views:
    - as_printed
  table_04_beside:
    kind: beside
    table: 4
  table_02:
    kind: by_dataset
    title: Our scores for the similarity measures of Table 2
    shown: 0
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
    title: Our improvements for Table 3
    shown: 0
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
    title: Our scores for the two graphs of Table 4
    shown: 0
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
    kind: beside
    table: 10
  table_11_beside:
    kind: beside
    table: 11
  table_06:
    kind: by_dataset
    title: Our scores for Table 6, on yeast
    datasets:
    - yeast
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_07:
    kind: by_dataset
    title: Our scores for Table 7, on flags
    datasets:
    - flags
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_08:
    kind: by_dataset
    title: Our scores for Table 8, on genbase
    datasets:
    - genbase
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_09:
    kind: by_dataset
    title: Our scores for Table 9, on scene
    datasets:
    - scene
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_10:
    kind: by_dataset
    title: Our scores for Table 10, on mediamill
    datasets:
    - mediamill
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  table_11:
    kind: by_dataset
    title: Our scores for Table 11, on medical
    datasets:
    - medical
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
  ranksvm_unscaled:
    kind: by_dataset
    title: Rank-SVM with and without scaling
    datasets:
    - flags
    methods:
    - ranksvm
    - unscaled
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
    title: Our Figure 4. {title}
    methods:
    - k
    axis: K
    log: true
  figure_5:
    kind: sweep
    title: Our Figure 5. {title}
    methods:
    - u
    datasets:
    - scene
    axis: u, the position of σ
  figure_5_others:
    kind: sweep
    title: Average precision against σ on the other datasets
    methods:
    - u
    datasets:
    - flags
    - genbase
    - medical
    - yeast
    - mediamill
    metrics:
    - average_precision
    axis: u, the position of σ
  figure_6:
    kind: sweep
    title: Our Figure 6. {title}
    methods:
    - alpha
    datasets:
    - scene
    axis: α
  figure_6_others:
    kind: sweep
    title: Average precision against α on the other datasets
    methods:
    - alpha
    datasets:
    - flags
    - genbase
    - medical
    - yeast
    - mediamill
    metrics:
    - average_precision
    axis: α
  cd:
    views:
    - as_printed
    - like_for_like
    shown_views: like_for_like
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
    title: '{title}, each method alone'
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
    title: '{title}, in the main run'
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
  groups:
    The six Mulan baselines:
    - BRkNN
    - CLR
    - HOMER
    - LP
    - ML-kNN
    - RAkEL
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
    text: The printed row is worse than chance, and we found no cause. Unscaled features
      do not give it; see ranksvm_unscaled.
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
  claims:
    best:
      says: MLRWKNN outperforms the seven baselines in the four metrics
      tests:
      - kind: place
        methods: mlrwknn
        against:
        - brknn
        - clr
        - homer
        - lp
        - mlknn
        - ranksvm
        - rakel
      views:
      - like_for_like
      - as_printed
      - printed
      evidence:
      - cd
      - friedman
      note: MLRWKNN has the paper's K for each dataset, and the baselines are untuned.
    best_searched:
      says: It does so with K found during training
      tests:
      - kind: place
        methods: mlrwknn_auto
        against:
        - brknn
        - clr
        - homer
        - lp
        - mlknn
        - ranksvm
        - rakel
      views:
      - like_for_like
      - as_printed
      evidence:
      - table_05
    significant:
      says: Its improvement is significant
      note: The paper makes no test. With five or six datasets, no signed-rank test
        against seven rivals can pass Holm's correction.
      evidence:
      - friedman
    by_dataset:
      says: It is best on yeast, flags and genbase, and above average on the rest
      tests:
      - kind: place
        methods: mlrwknn
        against:
        - brknn
        - clr
        - homer
        - lp
        - mlknn
        - ranksvm
        - rakel
        each: dataset
        datasets:
        - yeast
        - flags
        - genbase
      - kind: place
        methods: mlrwknn
        against:
        - brknn
        - clr
        - homer
        - lp
        - mlknn
        - ranksvm
        - rakel
        each: dataset
        worst: 4
        datasets:
        - scene
        - mediamill
        - medical
      views:
      - like_for_like
      - as_printed
      - printed
      evidence:
      - table_06_beside
      - table_07_beside
      - table_08_beside
      - table_09_beside
      - table_10_beside
      - table_11_beside
    ranking_loss:
      says: It has the least ranking loss on every dataset but scene
      tests:
      - kind: better
        methods: mlrwknn
        against:
        - brknn
        - clr
        - homer
        - lp
        - mlknn
        - ranksvm
        - rakel
        metrics: ranking_loss
        datasets:
        - yeast
        - flags
        - genbase
        - mediamill
        - medical
      views:
      - like_for_like
      - as_printed
      - printed
      evidence:
      - tie_rules
      note: Its printed values fit a rule that counts tied scores as correct, which
        eq. 22 and the baselines' rows do not.
    lp:
      says: LP does poorly on every dataset
      tests:
      - kind: place
        methods: lp
        against:
        - brknn
        - clr
        - homer
        - mlknn
        - ranksvm
        - rakel
        - mlrwknn
        each: dataset
        best: 6
        worst: 8
      views:
      - like_for_like
      - as_printed
      - printed
      note: Mulan inverts LP's scores. Like for like, they are corrected.
    similarity_flags:
      says: On flags, the mixed similarity beats the Gaussian and the reciprocal
      tests:
      - kind: better
        methods: mlrwknn
        against:
        - gaussian
        - reciprocal
        datasets: flags
      views:
      - like_for_like
      - as_printed
      - printed
      evidence:
      - table_02_beside
      - table_03_beside
    similarity_genbase:
      says: It does on genbase too
      tests:
      - kind: better
        methods: mlrwknn_scaled_mixed
        against:
        - mlrwknn_scaled_gaussian
        - mlrwknn_scaled_reciprocal
        datasets: genbase
        by: t_test
      evidence:
      - table_02_beside
      - table_02_scaled
      note: The two rivals read the protein identifier as a number, which swamps their
        distance. So this is judged on range-scaled features, a setting chosen after
        seeing Table 2, and asks for more than the identifier's remaining noise. To
        run without it, add +datasets.genbase.drop=protein.
    same_as_mlrwr:
      says: It scores almost the same as ML-RWR
      tests:
      - kind: level
        methods:
        - mlrwknn
        - mlrwr
        datasets:
        - medical
        - yeast
        table: 4
      views:
      - like_for_like
      - as_printed
      - printed
      evidence:
      - table_04_beside
      note: Our ML-RWR is a reconstruction from an abstract.
    cheaper_than_mlrwr:
      says: It needs less time and memory than ML-RWR
      tests:
      - kind: cost
        methods: mlrwknn_alone
        against: mlrwr_alone
        at_most: 1
      - kind: cost
        methods: mlrwknn_traced
        against: mlrwr_traced
        of: memory
        at_most: 1
      evidence:
      - seconds_alone
      - memory_alone
      note: This compares our two implementations, one of them a reconstruction, and
        times vary from run to run.
    k:
      says: On scene, the scores rise with K to an optimum
      tests:
      - kind: curve
        methods: k
        shape: peak
      evidence:
      - figure_4
    sigma_scene:
      says: On scene, middle values of σ are worst
      tests:
      - kind: curve
        methods: u
        shape: dip
        datasets: scene
      evidence:
      - figure_5
    sigma_elsewhere:
      says: The same is true of σ on the other datasets
      tests:
      - kind: curve
        methods: u
        shape: dip
        datasets:
        - flags
        - genbase
        - medical
        - yeast
        - mediamill
      evidence:
      - figure_5_others
    alpha_scene:
      says: On scene, α has little effect
      tests:
      - kind: level
        methods: alpha
        datasets: scene
      evidence:
      - figure_6
    alpha_elsewhere:
      says: The same is true of α on the other datasets
      tests:
      - kind: level
        methods: alpha
        datasets:
        - flags
        - genbase
        - medical
        - yeast
        - mediamill
      evidence:
      - figure_6_others
    walk:
      says: The random walk adds to a vote of the neighbours (implied)
      tests:
      - kind: better
        methods: mlrwknn
        against: mlrwknn_vote
        by: t_test
      evidence:
      - walk_control
      note: The paper has no such control.
    threshold:
      says: Its rule for predicting a label set is less subjective than a threshold
      note: All four of the paper's metrics score rankings, so none of its tables
        bears on this.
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
tables: {}
