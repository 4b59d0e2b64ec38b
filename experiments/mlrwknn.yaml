# @package _global_
defaults:
  - override /dataset: [flags, genbase, medical, scene, yeast, mediamill]
  - override /method: [brknn, clr, homer, lp, mlknn, ranksvm, rakel, mlrwknn, mlrwr, clr_corrected, lp_corrected]
  - override /protocol: mulan10

title: 'Reproduction of "A novel multi-label classification algorithm based on K-nearest neighbor and random walk"'
output: results/mlrwknn
metrics: [ranking_loss, one_error, coverage, average_precision]
control: mlrwknn
aside: [mlrwr, clr_corrected, lp_corrected] # not among the paper's eight

settings: # the paper does not scale, and takes K from its Table 5
  all: {mlrwknn: {scale: null}}
  flags: {mlrwknn: {n_neighbors: 23}}
  genbase: {mlrwknn: {n_neighbors: 3}}
  medical: {mlrwknn: {n_neighbors: 4}}
  scene: {mlrwknn: {n_neighbors: 29}}
  yeast: {mlrwknn: {n_neighbors: 32}}
  mediamill: {mlrwknn: {n_neighbors: 4}}

slow:
  mediamill: [ranksvm]

variants:
  gaussian: {of: mlrwknn, label: "MLRWKNN, Gaussian", datasets: [flags, genbase], set: {similarity: gaussian}}
  reciprocal: {of: mlrwknn, label: "MLRWKNN, reciprocal", datasets: [flags, genbase], set: {similarity: reciprocal}}
  scaled: # chosen after seeing Table 2
    of: mlrwknn
    label: "MLRWKNN, {value}, range-scaled"
    datasets: [flags, genbase]
    set: {scale: range}
    vary: {similarity: [gaussian, reciprocal, mixed]}
  vote: {of: mlrwknn, label: Plain vote of the K neighbours, set: {walk: false}}
  auto: {of: mlrwknn, label: "MLRWKNN, K searched", set: {n_neighbors: auto}}
  k:
    of: mlrwknn
    label: "K = {value}"
    datasets: [scene]
    vary: {n_neighbors: [1, 2, 3, 5, 8, 12, 18, 29, 45, 70, 100, 150, 220]}
  u:
    of: mlrwknn
    label: "u = {value}"
    datasets: [scene]
    vary: {sigma_position: [0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0]}
  alpha: # at 0 every score is 0
    of: mlrwknn
    label: "α = {value}"
    datasets: [scene]
    vary: {alpha: [0.01, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]}
  alone: {of: [mlrwknn, mlrwr], folds: 3, measure: time}
  traced: {of: [mlrwknn, mlrwr], folds: 1, measure: memory}

like_for_like: {clr: clr_corrected, lp: lp_corrected}
views:
  as_printed: {title: as printed, by_method: {mlrwknn: {ranking_loss_ties: correct}}}
  ties_index: {title: "Higher label first (Mulan)"}
  ties_correct: {title: Tie is correct, rules: {ranking_loss_ties: correct}}
  ties_half: {title: Tie is half wrong, rules: {ranking_loss_ties: half}}
  ties_wrong: {title: Tie is wrong (eq. 22), rules: {ranking_loss_ties: wrong}}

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
    - method: [ML-kNN]
      dataset: [medical]
      text: We equal Mulan with Weka 3.9.7. Older Weka ranks scores under 1e-6 apart as equal, which gives the printed value.
    - method: [Rank-SVM]
      dataset: [yeast, scene, genbase, medical]
      text: The printed row looks like one fold (its one-error is a whole count of one fold's rows), and no kernel or C is given.
    - method: [Rank-SVM]
      dataset: [flags]
      text: The printed row is worse than chance, as when the solver stalls on unscaled features. We scale them.
    - method: [MLRWKNN/gaussian, MLRWKNN/reciprocal]
      dataset: [genbase]
      text: Counted as an unscaled number, the protein identifier dominates the distance; see table_02_scaled.
    - method: [MLRWKNN]
      dataset: [medical]
      text: Tables 4 and 11 print different values for this cell. With K = 4, tied neighbours and scores weigh heavily, and the paper gives no rule for them.
    - method: [MLRWKNN, MLRWKNN/gaussian, MLRWKNN/reciprocal]
      verdict: [close]
      text: The paper gives neither its folds nor its scaling.
    - method: [ML-RWR]
      text: Its graph, weights and parameters are guesses.

outputs:
  verdicts: {}
  heat_map: {views: [as_printed]}
  table_01: {kind: printed_datasets, title: "Table 1. {title}"}
  table_02:
    kind: by_dataset
    title: Table 2. Similarity measures
    datasets: [flags, genbase]
    methods: [gaussian, reciprocal, mlrwknn]
    views: &both [as_printed, like_for_like]
  table_02_scaled:
    kind: by_dataset
    title: The similarity measures on range-scaled features (a setting chosen after seeing Table 2)
    datasets: [flags, genbase]
    methods: [scaled]
  table_03:
    kind: improvement
    title: Table 3. Improvement from the proposed similarity
    datasets: [flags, genbase]
    methods: [mlrwknn, gaussian, reciprocal]
    views: *both
  table_04:
    kind: by_dataset
    title: Table 4. Graph construction
    datasets: [medical, yeast]
    methods: [mlrwr, mlrwknn]
    views: *both
  table_05:
    kind: printed_choice
    title: Table 5. The printed K, and the K that the search finds on training rows
    methods: [auto]
    metrics: [average_precision]
    column: k
    parameter: n_neighbors
  table_06: {kind: by_dataset, title: Table 6. Yeast, datasets: [yeast], views: *both}
  table_07: {kind: by_dataset, title: Table 7. Flags, datasets: [flags], views: *both}
  table_08: {kind: by_dataset, title: Table 8. Genbase, datasets: [genbase], views: *both}
  table_09: {kind: by_dataset, title: Table 9. Scene, datasets: [scene], views: *both}
  table_10: {kind: by_dataset, title: Table 10. Mediamill, datasets: [mediamill], views: *both}
  table_11: {kind: by_dataset, title: Table 11. Medical, datasets: [medical], views: *both}
  tie_rules:
    kind: views
    title: Ranking loss under each rule for tied scores
    metrics: [ranking_loss]
    compare: [ties_index, ties_correct, ties_half, ties_wrong]
  walk_control: {kind: by_dataset, title: MLRWKNN against the plain vote of its neighbours, methods: [mlrwknn, vote]}
  figure_4: {kind: sweep, title: "Figure 4. {title}", methods: [k], axis: K, log: true}
  figure_5: {kind: sweep, title: "Figure 5. {title}", methods: [u], axis: "u, the position of σ"}
  figure_6: {kind: sweep, title: "Figure 6. {title}", methods: [alpha], axis: α}
  cd: {views: *both}
  friedman: {views: *both}
  nemenyi: {views: *both, shown: 0}
  wilcoxon: {shown: 0}
  walk_test: {kind: t_test, title: "Does the walk add anything? {title}", methods: [mlrwknn, vote]}
  seconds_alone: {kind: cost, methods: [alone], note: "Each runs alone, warmed up, with nothing shared or cached."}
  memory_alone: {kind: cost, methods: [traced], memory: true}
  time: {metrics: [average_precision]}
  seconds: {kind: cost}
  per_label: {methods: [mlrwknn, mlknn, brknn]}
