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
  unscaled: {of: ranksvm, label: "Rank-SVM, unscaled", datasets: [flags], set: {scale: null}}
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
    vary: {sigma_position: [0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0]}
  alpha: # at 0 every score is 0
    of: mlrwknn
    label: "α = {value}"
    vary: {alpha: [0.01, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]}
  alone: {of: [mlrwknn, mlrwr], folds: 3, measure: time}
  traced: {of: [mlrwknn, mlrwr], folds: 1, measure: memory}

like_for_like: {clr: clr_corrected, lp: lp_corrected}
views:
  as_printed: {title: scored as the paper appears to have, by_method: {mlrwknn: {ranking_loss_ties: correct}}}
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
  groups:
    The six Mulan baselines: [BRkNN, CLR, HOMER, LP, ML-kNN, RAkEL]
  notes:
    - method: [ML-kNN]
      dataset: [medical]
      text: We equal Mulan with Weka 3.9.7. Older Weka ranks scores under 1e-6 apart as equal, which gives the printed value.
    - method: [Rank-SVM]
      dataset: [yeast, scene, genbase, medical]
      text: The printed row looks like one fold (its one-error is a whole count of one fold's rows), and no kernel or C is given.
    - method: [Rank-SVM]
      dataset: [flags]
      text: The printed row is worse than chance, and we found no cause. Unscaled features do not give it; see ranksvm_unscaled.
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
  claims:
    best:
      says: MLRWKNN outperforms the seven baselines in the four metrics
      tests: [{kind: place, methods: mlrwknn, against: &seven [brknn, clr, homer, lp, mlknn, ranksvm, rakel]}]
      views: &views [like_for_like, as_printed, printed]
      evidence: [cd, friedman]
      note: MLRWKNN has the paper's K for each dataset, and the baselines are untuned.
    best_searched:
      says: It does so with K found during training
      tests: [{kind: place, methods: mlrwknn_auto, against: *seven}]
      views: &ours [like_for_like, as_printed]
      evidence: [table_05]
    significant:
      says: Its improvement is significant
      note: The paper makes no test. With five or six datasets, no signed-rank test against seven rivals can pass Holm's correction.
      evidence: [friedman]
    by_dataset:
      says: It is best on yeast, flags and genbase, and above average on the rest
      tests:
        - {kind: place, methods: mlrwknn, against: *seven, each: dataset, datasets: [yeast, flags, genbase]}
        - {kind: place, methods: mlrwknn, against: *seven, each: dataset, worst: 4, datasets: [scene, mediamill, medical]}
      views: *views
      evidence: [table_06_beside, table_07_beside, table_08_beside, table_09_beside, table_10_beside, table_11_beside]
    ranking_loss:
      says: It has the least ranking loss on every dataset but scene
      tests:
        - {kind: better, methods: mlrwknn, against: *seven, metrics: ranking_loss, datasets: [yeast, flags, genbase, mediamill, medical]}
      views: *views
      evidence: [tie_rules]
      note: Its printed values fit a rule that counts tied scores as correct, which eq. 22 and the baselines' rows do not.
    lp:
      says: LP does poorly on every dataset
      tests: [{kind: place, methods: lp, against: [brknn, clr, homer, mlknn, ranksvm, rakel, mlrwknn], each: dataset, best: 6, worst: 8}]
      views: *views
      note: Mulan inverts LP's scores. Like for like, they are corrected.
    similarity_flags:
      says: On flags, the mixed similarity beats the Gaussian and the reciprocal
      tests: [{kind: better, methods: mlrwknn, against: [gaussian, reciprocal], datasets: flags}]
      views: *views
      evidence: [table_02_beside, table_03_beside]
    similarity_genbase:
      says: It does on genbase too
      tests:
        - {kind: better, methods: mlrwknn_scaled_mixed, against: [mlrwknn_scaled_gaussian, mlrwknn_scaled_reciprocal], datasets: genbase, by: t_test}
      evidence: [table_02_beside, table_02_scaled]
      note: >-
        The two rivals read the protein identifier as a number, which swamps their distance. So this is judged on
        range-scaled features, a setting chosen after seeing Table 2, and asks for more than the identifier's remaining
        noise. To run without it, add +datasets.genbase.drop=protein.
    same_as_mlrwr:
      says: It scores almost the same as ML-RWR
      tests: [{kind: level, methods: [mlrwknn, mlrwr], datasets: [medical, yeast], table: 4}]
      views: *views
      evidence: [table_04_beside]
      note: Our ML-RWR is a reconstruction from an abstract.
    cheaper_than_mlrwr:
      says: It needs less time and memory than ML-RWR
      tests:
        - {kind: cost, methods: mlrwknn_alone, against: mlrwr_alone, at_most: 1}
        - {kind: cost, methods: mlrwknn_traced, against: mlrwr_traced, of: memory, at_most: 1}
      evidence: [seconds_alone, memory_alone]
      note: This compares our two implementations, one of them a reconstruction, and times vary from run to run.
    k:
      says: On scene, the scores rise with K to an optimum
      tests: [{kind: curve, methods: k, shape: peak}]
      evidence: [figure_4]
    sigma_scene:
      says: On scene, middle values of σ are worst
      tests: [{kind: curve, methods: u, shape: dip, datasets: scene}]
      evidence: [figure_5]
    sigma_elsewhere:
      says: The same is true of σ on the other datasets
      tests: [{kind: curve, methods: u, shape: dip, datasets: &others [flags, genbase, medical, yeast, mediamill]}]
      evidence: [figure_5_others]
    alpha_scene:
      says: On scene, α has little effect
      tests: [{kind: level, methods: alpha, datasets: scene}]
      evidence: [figure_6]
    alpha_elsewhere:
      says: The same is true of α on the other datasets
      tests: [{kind: level, methods: alpha, datasets: *others}]
      evidence: [figure_6_others]
    walk:
      says: The random walk adds to a vote of the neighbours (implied)
      tests: [{kind: better, methods: mlrwknn, against: mlrwknn_vote, by: t_test}]
      evidence: [walk_control]
      note: The paper has no such control.
    threshold:
      says: Its rule for predicting a label set is less subjective than a threshold
      note: All four of the paper's metrics score rankings, so none of its tables bears on this.

outputs:
  agreement: {shown: 0} # the page opens with these three
  claims: {shown: 0}
  claim_cases: {shown: 0}
  verdicts: {}
  heat_map: {views: [as_printed]}
  table_01: {kind: printed_datasets, title: "Table 1. {title}"}
  table_02_beside: {kind: beside, table: 2}
  table_03_beside: {kind: beside_improvement, title: "Table 3. {title}", methods: [mlrwknn], views: [as_printed]}
  table_04_beside: {kind: beside, table: 4}
  table_02:
    kind: by_dataset
    title: Our scores for the similarity measures of Table 2
    shown: 0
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
    title: Our improvements for Table 3
    shown: 0
    datasets: [flags, genbase]
    methods: [mlrwknn, gaussian, reciprocal]
    views: *both
  table_04:
    kind: by_dataset
    title: Our scores for the two graphs of Table 4
    shown: 0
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
  table_06_beside: {kind: beside, table: 6}
  table_07_beside: {kind: beside, table: 7}
  table_08_beside: {kind: beside, table: 8}
  table_09_beside: {kind: beside, table: 9}
  table_10_beside: {kind: beside, table: 10}
  table_11_beside: {kind: beside, table: 11}
  table_06: {kind: by_dataset, title: "Our scores for Table 6, on yeast", datasets: [yeast], views: *both, shown_views: like_for_like}
  table_07: {kind: by_dataset, title: "Our scores for Table 7, on flags", datasets: [flags], views: *both, shown_views: like_for_like}
  table_08: {kind: by_dataset, title: "Our scores for Table 8, on genbase", datasets: [genbase], views: *both, shown_views: like_for_like}
  table_09: {kind: by_dataset, title: "Our scores for Table 9, on scene", datasets: [scene], views: *both, shown_views: like_for_like}
  table_10: {kind: by_dataset, title: "Our scores for Table 10, on mediamill", datasets: [mediamill], views: *both, shown_views: like_for_like}
  table_11: {kind: by_dataset, title: "Our scores for Table 11, on medical", datasets: [medical], views: *both, shown_views: like_for_like}
  ranksvm_unscaled: {kind: by_dataset, title: Rank-SVM with and without scaling, datasets: [flags], methods: [ranksvm, unscaled]}
  tie_rules:
    kind: views
    title: Ranking loss under each rule for tied scores
    metrics: [ranking_loss]
    compare: [ties_index, ties_correct, ties_half, ties_wrong]
  walk_control: {kind: by_dataset, title: MLRWKNN against the plain vote of its neighbours, methods: [mlrwknn, vote]}
  figure_4: {kind: sweep, title: "Our Figure 4. {title}", methods: [k], axis: K, log: true}
  figure_5: {kind: sweep, title: "Our Figure 5. {title}", methods: [u], datasets: [scene], axis: &u "u, the position of σ"}
  figure_5_others: {kind: sweep, title: Average precision against σ on the other datasets, methods: [u], datasets: *others, metrics: [average_precision], axis: *u}
  figure_6: {kind: sweep, title: "Our Figure 6. {title}", methods: [alpha], datasets: [scene], axis: α}
  figure_6_others: {kind: sweep, title: Average precision against α on the other datasets, methods: [alpha], datasets: *others, metrics: [average_precision], axis: α}
  cd: {views: *both, shown_views: like_for_like}
  friedman: {views: *both}
  nemenyi: {views: *both, shown: 0}
  wilcoxon: {shown: 0}
  walk_test: {kind: t_test, title: "Does the walk add anything? {title}", methods: [mlrwknn, vote]}
  seconds_alone: {kind: cost, title: "{title}, each method alone", methods: [alone], note: "Each runs alone, warmed up, with nothing shared or cached."}
  memory_alone: {kind: cost, methods: [traced], memory: true}
  time: {metrics: [average_precision]}
  seconds: {kind: cost, title: "{title}, in the main run"}
  per_label: {methods: [mlrwknn, mlknn, brknn]}
