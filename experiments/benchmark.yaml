# docs/studies/benchmark.md has the rules.
defaults:
  - override /dataset:
      [emotions, yeast, medical, birds, cal500, flags, enron, scene, genbase, image, foodtruck, plantpseaac,
       water-quality, bibtex, corel5k, 20ng, ohsumed, slashdot, langlog, reuters-k500, stackex-chess,
       stackex-coffee, 3sources-bbc, yahoo-arts, yahoo-health, virusgo, gnegativego, humango, gpositivepseaac,
       chd49]
  - override /method:
      [label_adaptive, mlrwknn, mlrwr, mlknn, brknn, clr_corrected, lp_corrected, homer, rakel, ranksvm, csmlaknn,
       brwdknn, mwbrwdnn, mlros, mlsmote, mlsol, mlonc, drsmote, cocoa, lwelm, mlknn_standard, ecc, rakel_mlknn,
       logistic_tuned, linear_svm, random_forest, extra_trees_tuned, lightgbm, mlp, ecc_trees, lift, boomer,
       catboost, libmultilabel, kernel_ridge, blend_rivals, blend, mlknn_tuned, mlrwknn_tuned, csmlaknn_tuned,
       logistic, extra_trees, dummy]
  - override /protocol: cv5

title: Multi-label benchmark
output: outputs/benchmark
metrics: [f_macro, f_micro, average_precision, ranking_loss, hamming_loss, subset_accuracy]
reference: shipped
decisions: by_metric
time_limit: 200
time_outs: rank_last

methods:
  label_adaptive: {_note_: By the authors of this benchmark.}

outputs:
  advice:
    note: &cut >-
      A tuned cut is a calibration of the method's scores, and a decision rule learnt from the training rows. A model
      serves one measure at a time, so set its target to yours.
  standings: {note: *cut}
  by_set: {}
  standings_unseen:
    kind: standings
    title: "{title} that played no part in the design of Label-adaptive kNN"
    note: Eleven of the seventeen are text, three have GO features, and one is a sibling of a set that its prototype saw.
    needs: label_adaptive
    datasets:
      [bibtex, corel5k, 20ng, ohsumed, slashdot, langlog, reuters-k500, stackex-chess, stackex-coffee,
       3sources-bbc, yahoo-arts, yahoo-health, virusgo, gnegativego, humango, gpositivepseaac, chd49]
  standings_clean:
    kind: standings
    title: "{title} without many duplicates or GO features"
    note: >-
      In genbase, gnegativego, virusgo, langlog, enron and reuters-k500, over a tenth of the test rows have a duplicate in
      training. In virusgo, gnegativego and humango, the GO features nearly state the labels. Those seven are left out here.
    datasets:
      [emotions, yeast, medical, birds, cal500, flags, scene, image, foodtruck, plantpseaac, water-quality, bibtex,
       corel5k, 20ng, ohsumed, slashdot, stackex-chess, stackex-coffee, 3sources-bbc, yahoo-arts, yahoo-health,
       gpositivepseaac, chd49]
  pareto: {}
  ranks_by_kind: {}
  win_rates: {}
  unfinished: {}
  cd: {}
  friedman: {}
  scores: {shown: 0}
  label_summary: {}
  per_label: {}
  seconds: {kind: cost, transpose: true}
  datasets: {}
