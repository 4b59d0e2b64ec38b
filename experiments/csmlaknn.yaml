defaults:
  - override /dataset:
      [emotions, flags, medical, enron, yeast, scene, genbase, bio3, image, birds, foodtruck, plantpseaac, cal500,
       water-quality]
  - override /method:
      [csmlaknn, brwdknn, mwbrwdnn, mlros, mlsmote, mlsol, mlonc, drsmote, cocoa, lwelm, mlknn_standard, ecc,
       rakel_mlknn, csmlaknn_fitted]
  - override /protocol: cv10x5

title: >-
  Reproduction of "CS-MLAkNN: A Cost-Sensitive Adaptive k-Nearest Neighbors Algorithm for Imbalanced
  Multi-Label Learning"
output: results/csmlaknn
metrics: [f_macro, f_micro, f_example, g_macro, g_micro, g_example]
control: csmlaknn

variants:
  vote:
    of: [mlros, mlsmote, mlsol, mlonc, drsmote, cocoa, ecc, rakel_mlknn]
    label: "{method}, 5-NN vote"
    folds: 5
    set: {estimator: &vote {_target_: mlknn_rw.BRkNN, n_neighbors: 5, ties: first, scale: standard}}
  base:
    of: csmlaknn
    label: M0 Base
    datasets: &ablated [emotions, genbase, birds, image]
    set: {learn_weights: false, label_cost: null, n_neighbors: 10}
  ka: {of: csmlaknn, label: M1 Base + KA, datasets: *ablated, set: {learn_weights: false, label_cost: null}}
  cs: {of: csmlaknn, label: M2 Base + CS, datasets: *ablated, set: {n_neighbors: 10}}
  unweighted: {of: csmlaknn, label: CS-MLAkNN without weights, folds: 5, set: {learn_weights: false}}
  beta:
    of: csmlaknn
    label: "β = {value}"
    datasets: [yeast, medical, enron]
    folds: 5
    vary: {beta: [2.0, 4.0, 6.0, 8.0, 10.0, 12.0, 14.0]}
  eta:
    of: csmlaknn
    label: "η = {value}"
    datasets: [yeast]
    folds: 1
    set: {n_neighbors: 10} # the weights do not depend on k
    vary: {learning_rate: [0.01, 0.1, 0.5]}
  alone:
    of: &thirteen
      [csmlaknn, brwdknn, mwbrwdnn, mlros, mlsmote, mlsol, mlonc, drsmote, cocoa, lwelm, mlknn_standard, ecc,
       rakel_mlknn]
    folds: 1
    measure: time

views:
  as_printed:
    title: scored as the paper appears to have
    by_method:
      csmlaknn: &rates {g_skip_absent_labels: false}
      csmlaknn_fitted: *rates
      lwelm: *rates
      brwdknn: &precision {g_mean: precision_recall, g_skip_absent_labels: false, g_undefined_label: 0}
      mwbrwdnn: *precision
      cocoa: *precision
      mlknn_standard: &filled
        {g_mean: precision_recall, g_skip_absent_labels: false, g_undefined_label: 0, g_undefined_row: 0,
         f_empty_row: 0, fill_empty: true}
      mlros: *filled
      mlsmote: *filled
      mlsol: *filled
      mlonc: *filled
      drsmote: *filled
      ecc: *filled
      rakel_mlknn: *filled
  # Each of these is put to every column, as evidence for the choices above.
  rates: {title: "sqrt(TPR·TNR)", folds: 5, rules: *rates}
  precision: {title: "sqrt(precision·recall)", folds: 5, rules: *precision}
  empty_is_one: {title: "0/0 is 1", folds: 5}
  empty_is_zero: {title: "0/0 is 0", folds: 5, rules: {f_empty_row: 0}}
  filled: {title: "0/0 is 0, and an empty prediction gets the top label", folds: 5, rules: *filled}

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
  # Found by looking at the tables. It shows what would give such numbers, and not what was run.
  inferred:
    csmlaknn: {label_cost: fitted}
    mwbrwdnn: *vote
    mlros: {estimator: *vote}
    mlsmote: {estimator: *vote}
    mlsol: {estimator: *vote}
    mlonc: {estimator: *vote}
    drsmote: {estimator: *vote}
    ecc: {estimator: *vote, max_samples: 1.0, voting: hard}
    cocoa: {_target_: mlknn_rw.ECC, estimator: *vote, max_samples: 1.0, voting: hard, bootstrap: true, random_state: from_fold}
    rakel_mlknn: {estimator: *vote, max_estimators: 30, repeat_subsets: true, strict_majority: true, ties: lowest}
  inferred_rules: {fill_empty_ties: lower}
  notes:
    - method: [MLSOL]
      dataset: [medical]
      text: The paper prints 0.1992 ± 0.0249 for this cell in all six tables.
    - method: [CS-MLAkNN]
      verdict: [differs]
      text: A larger positive cost than eq. 20 fits the printed column better; see gap_cost_rule.
    - method: [ML-ROS, ML-SMOTE, MLSOL, MLONC, DR-SMOTE, COCOA, ECC, RAkEL]
      verdict: [differs]
      text: The paper gives no parameters, and its base learner is in doubt; see gap_base_learner.
    - method: [COCOA]
      dataset: [medical, enron, genbase]
      verdict: [differs]
      text: Undersampling leaves ML-kNN too few rows for the rarest labels, which are then predicted for most rows.
    - method: [BRWDkNN, MWBRWDNN]
      verdict: [differs]
      text: Its objective and defaults are guesses.
    - method: [LW-ELM]
      verdict: [differs]
      text: The paper gives no parameters; the size, C and threshold are a third party's or guessed, and the scaling was chosen against the printed emotions cell.
  claims:
    most_cells:
      says: CS-MLAkNN is best in most cells
      tests: [{kind: most_wins, methods: csmlaknn, against: *thirteen}]
      views: &views [like_for_like, as_printed, inferred, printed]
      evidence: [table_04_beside, table_05_beside, table_06_beside, table_07_beside, table_08_beside, table_09_beside]
    best_rank:
      says: It has the best average rank in four metrics, and the second in two
      tests:
        - {kind: place, methods: csmlaknn, against: *thirteen, metrics: [f_macro, f_example, g_micro, g_example]}
        - {kind: place, methods: csmlaknn, against: *thirteen, metrics: [f_micro, g_macro], worst: 2}
      views: *views
      evidence: [means]
      note: BRWDkNN, MWBRWDNN and DR-SMOTE are reconstructions from abstracts, so a place behind one of them is weak evidence.
    ranking:
      says: The thirteen methods rank as in Tables 10-15
      tests: [{kind: same_ranking, methods: *thirteen}]
      views: &ours [like_for_like, as_printed, inferred]
      evidence: [table_10_beside, table_11_beside, table_12_beside, table_13_beside, table_14_beside, table_15_beside]
    arithmetic:
      says: Tables 10-15 follow from Tables 4-9
      tests: [{kind: printed_z, methods: csmlaknn}]
      views: [printed]
    significant:
      says: It is significantly better than the other methods
      tests: [{kind: significant, methods: csmlaknn, against: *thirteen}]
      views: *views
      evidence: [wilcoxon]
    improves_mlknn:
      says: It improves on ML-kNN
      tests: [{kind: significant, methods: csmlaknn, against: mlknn_standard}]
      views: *views
    samplers:
      says: The samplers rank in the middle or below
      tests: [{kind: place, methods: [mlros, mlsmote, mlsol, mlonc, drsmote], against: *thirteen, best: 5, worst: 13}]
      views: *views
    imbalance_hurts:
      says: Imbalance lowers the methods' macro F
      tests: [{kind: loss_with_imbalance, methods: *thirteen, metrics: f_macro}]
      views: *views
    gain_grows:
      says: Its gain grows with imbalance (RQ2)
      tests: [{kind: gain_with_imbalance, methods: csmlaknn, against: *thirteen}]
      views: *views
      note: Where columns are scored by different formulas for G, the difference between the formulas also grows with imbalance.
    ablation_order:
      says: "Each module adds to the last: base < KA < CS < both"
      tests: [{kind: order, methods: [base, ka, cs, csmlaknn]}]
      evidence: [table_16, figure_6]
    ablation_gain:
      says: The full method's gain over the base exceeds the deviations
      tests: [{kind: better, methods: csmlaknn, against: base, by: deviation}]
      evidence: [table_16, figure_6]
    beta:
      says: Macro F peaks at β = 8
      tests: [{kind: curve, methods: beta, shape: peak, at: 8, metrics: f_macro}]
      evidence: [figure_5a]
      note: From one 5-fold run.
    eta_small:
      says: The loss falls steadily with η = 0.1, and too slowly with 0.01
      tests:
        - {kind: descent, methods: csmlaknn_eta_0.1, path: steady}
        - {kind: ends_higher, methods: csmlaknn_eta_0.01, against: csmlaknn_eta_0.1}
      evidence: [figure_5b]
      note: &one_fold From one fold of yeast; the paper names no dataset.
    eta_large:
      says: With η = 0.5 it oscillates, and ends higher
      tests:
        - {kind: descent, methods: csmlaknn_eta_0.5, path: oscillating}
        - {kind: ends_higher, methods: csmlaknn_eta_0.5, against: csmlaknn_eta_0.1}
      evidence: [figure_5b]
      note: *one_fold
    slower:
      says: It takes longer than most of the other methods
      tests: [{kind: cost, methods: csmlaknn_alone, against: alone, at_least: 1}]
      evidence: [table_17_beside]
    prediction:
      says: It predicts as fast as standard kNN
      tests: [{kind: cost, methods: csmlaknn_alone, against: mlknn_standard_alone, of: prediction, at_most: 2}]
      note: The paper claims the same order of cost, which we take as within a factor of two of ML-kNN. Each is timed once.

outputs:
  agreement: {shown: 0} # the page opens with these three
  claims: {shown: 0}
  claim_cases: {shown: 0}
  verdicts: {}
  heat_map: {views: [as_printed]}
  heat_map_inferred: {kind: heat_map, title: "{title}, with settings chosen after seeing the tables", views: [inferred]}
  gap_cost_rule:
    kind: gaps
    title: CS-MLAkNN by its equations, and with the cost rule fitted to the table
    methods: [csmlaknn, csmlaknn_fitted]
    column: csmlaknn
    views: [as_printed]
  gap_g_formula:
    kind: gaps
    title: Which formula for G fits each printed column
    methods: *thirteen
    metrics: [g_macro, g_micro]
    compare: [rates, precision]
    folds: 5
  gap_empty_rows:
    kind: gaps
    title: Which rule for empty rows fits each printed column on birds
    methods: *thirteen
    datasets: [birds]
    metrics: [f_example]
    compare: [empty_is_one, empty_is_zero, filled]
    folds: 5
  gap_empty_predictions:
    kind: gaps
    title: Whether filling empty predictions fits each printed column
    methods: *thirteen
    metrics: [f_macro, f_micro, f_example]
    compare: [empty_is_one, empty_is_zero, filled]
    folds: 5
  gap_base_learner:
    kind: gaps
    title: Which base learner fits each printed column
    against: vote
    header: [ML-kNN (as the paper says), Plain 5-NN vote (chosen after seeing the tables)]
    views: [as_printed]
    folds: 5
  repeated_cells: {views: [as_printed]}
  table_01: {kind: printed_datasets, title: "Tables 1 and 2. {title}", note: 'The paper''s "MeanIR" is set beside mean neg/pos.'}
  table_02: {kind: datasets, title: Our statistics for Table 2}
  table_04_beside: {kind: beside, table: 4}
  table_05_beside: {kind: beside, table: 5}
  table_06_beside: {kind: beside, table: 6}
  table_07_beside: {kind: beside, table: 7}
  table_08_beside: {kind: beside, table: 8}
  table_09_beside: {kind: beside, table: 9}
  table_10_beside: {kind: beside_posthoc, title: "Table 10. {title}", metrics: [f_macro]}
  table_11_beside: {kind: beside_posthoc, title: "Table 11. {title}", metrics: [f_micro]}
  table_12_beside: {kind: beside_posthoc, title: "Table 12. {title}", metrics: [f_example]}
  table_13_beside: {kind: beside_posthoc, title: "Table 13. {title}", metrics: [g_macro]}
  table_14_beside: {kind: beside_posthoc, title: "Table 14. {title}", metrics: [g_micro]}
  table_15_beside: {kind: beside_posthoc, title: "Table 15. {title}", metrics: [g_example]}
  table_17_beside: {kind: beside_seconds, title: "Table 17. {title}", methods: [alone]}
  table_04: {kind: scores, title: "Our scores for Table 4. {title}", metrics: [f_macro], views: &both [as_printed, like_for_like], shown_views: like_for_like}
  table_05: {kind: scores, title: "Our scores for Table 5. {title}", metrics: [f_micro], views: *both, shown_views: like_for_like}
  table_06: {kind: scores, title: "Our scores for Table 6. {title}", metrics: [f_example], views: *both, shown_views: like_for_like}
  table_07: {kind: scores, title: "Our scores for Table 7. {title}", metrics: [g_macro], views: *both, shown_views: like_for_like}
  table_08: {kind: scores, title: "Our scores for Table 8. {title}", metrics: [g_micro], views: *both, shown_views: like_for_like}
  table_09: {kind: scores, title: "Our scores for Table 9. {title}", metrics: [g_example], views: *both, shown_views: like_for_like}
  means: {views: *ours}
  figure_4: {kind: cd, title: "Our Figure 4. {title}", views: *both, shown_views: like_for_like}
  friedman: {views: *both}
  table_10: {kind: printed_posthoc, title: "Our tests for Table 10. {title}", metrics: [f_macro], views: *both, shown: 0}
  table_11: {kind: printed_posthoc, title: "Our tests for Table 11. {title}", metrics: [f_micro], views: *both, shown: 0}
  table_12: {kind: printed_posthoc, title: "Our tests for Table 12. {title}", metrics: [f_example], views: *both, shown: 0}
  table_13: {kind: printed_posthoc, title: "Our tests for Table 13. {title}", metrics: [g_macro], views: *both, shown: 0}
  table_14: {kind: printed_posthoc, title: "Our tests for Table 14. {title}", metrics: [g_micro], views: *both, shown: 0}
  table_15: {kind: printed_posthoc, title: "Our tests for Table 15. {title}", metrics: [g_example], views: *both, shown: 0}
  nemenyi: {views: *both, shown: 0}
  wilcoxon: {shown: 1}
  weights_test:
    kind: t_test
    title: "Do the learnt weights help? {title}"
    methods: [csmlaknn, unweighted]
    metrics: [f_macro]
    note: From the first 5-fold repeat.
  table_16:
    kind: by_dataset
    title: Our scores for the four variants of Table 16
    datasets: *ablated
    methods: &ablation [base, ka, cs, csmlaknn]
    note: &modules CS is the learnt weights and the label costs; KA is the search for k, and without it k = 10. CS-MLAkNN is M3, with both.
  figure_5a:
    kind: sweep
    title: "Our Figure 5a. {title}"
    methods: [beta]
    metrics: [f_macro]
    axis: β
    note: From one 5-fold run.
  figure_5b: {kind: objective, title: "Our Figure 5b. {title}", methods: [eta], note: *one_fold}
  figure_6: {kind: bars, title: Our Figure 6. The ablation, datasets: *ablated, methods: *ablation, note: *modules}
  choices: {methods: [csmlaknn]}
  table_17:
    kind: cost
    title: "Our times for Table 17. {title}"
    shown: 0
    methods: [alone]
    note: Each method runs alone on the first fold, warmed up, with nothing shared or cached.
  time: {}
  per_label: {methods: [csmlaknn, mlknn_standard, lwelm]}
