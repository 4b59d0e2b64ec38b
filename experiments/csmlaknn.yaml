# @package _global_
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
    set: {estimator: {_target_: mlknn_rw.BRkNN, n_neighbors: 5, ties: first, scale: standard}}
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
    title: as printed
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
      text: The paper gives no parameters; the size, C, scaling and threshold are a third party's or guessed.

outputs:
  verdicts: {}
  heat_map: {views: [as_printed]}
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
  table_01: {kind: printed_datasets, title: "Table 1. {title}", note: 'The paper''s "MeanIR" is set beside mean neg/pos.'}
  table_02: {kind: datasets, title: "Table 2. {title}"}
  table_04: {kind: scores, title: "Table 4. {title}", metrics: [f_macro], views: &both [as_printed, like_for_like]}
  table_05: {kind: scores, title: "Table 5. {title}", metrics: [f_micro], views: *both}
  table_06: {kind: scores, title: "Table 6. {title}", metrics: [f_example], views: *both}
  table_07: {kind: scores, title: "Table 7. {title}", metrics: [g_macro], views: *both}
  table_08: {kind: scores, title: "Table 8. {title}", metrics: [g_micro], views: *both}
  table_09: {kind: scores, title: "Table 9. {title}", metrics: [g_example], views: *both}
  means: {views: *both}
  figure_4: {kind: cd, title: "Figure 4. {title}", views: *both}
  friedman: {views: *both}
  table_10: {kind: printed_posthoc, title: "Table 10. {title}", metrics: [f_macro], views: *both}
  table_11: {kind: printed_posthoc, title: "Table 11. {title}", metrics: [f_micro], views: *both}
  table_12: {kind: printed_posthoc, title: "Table 12. {title}", metrics: [f_example], views: *both}
  table_13: {kind: printed_posthoc, title: "Table 13. {title}", metrics: [g_macro], views: *both}
  table_14: {kind: printed_posthoc, title: "Table 14. {title}", metrics: [g_micro], views: *both}
  table_15: {kind: printed_posthoc, title: "Table 15. {title}", metrics: [g_example], views: *both}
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
    title: Table 16. The ablation
    datasets: *ablated
    methods: &ablation [base, ka, cs, csmlaknn]
    note: &modules CS is the learnt weights and the label costs; KA is the search for k, and without it k = 10. CS-MLAkNN is M3, with both.
  figure_5a:
    kind: sweep
    title: "Figure 5a. {title}"
    methods: [beta]
    metrics: [f_macro]
    axis: β
    note: From one 5-fold run.
  figure_5b: {kind: objective, title: "Figure 5b. {title}", methods: [eta], note: "From one fold of yeast; the paper names no dataset."}
  figure_6: {kind: bars, title: Figure 6. The ablation, datasets: *ablated, methods: *ablation, note: *modules}
  choices: {methods: [csmlaknn]}
  table_17:
    kind: cost
    title: "Table 17. {title}"
    methods: [alone]
    note: Each method runs alone on the first fold, warmed up, with nothing shared or cached.
  time: {}
  per_label: {methods: [csmlaknn, mlknn_standard, lwelm]}
