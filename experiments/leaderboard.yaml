# @package _global_
defaults:
  - override /dataset:
      [emotions, yeast, medical, birds, cal500, flags, enron, scene, genbase, image, foodtruck, plantpseaac,
       water-quality]
  - override /method:
      [label_adaptive, csmlaknn, brwdknn, mwbrwdnn, mlros, mlsmote, mlsol, mlonc, drsmote, cocoa, lwelm,
       mlknn_standard, ecc, rakel_mlknn, mlrwknn, mlknn, brknn, logistic, extra_trees, mlknn_tuned,
       logistic_tuned, extra_trees_tuned, label_adaptive_micro, label_adaptive_hamming,
       label_adaptive_no_feature_weights, label_adaptive_no_projection, label_adaptive_no_key_features,
       label_adaptive_no_kriging, label_adaptive_no_label_weights, label_adaptive_no_label_correlation]
  - override /protocol: cv5 # the first repeat of cv10x5

title: Leaderboard
output: results/leaderboard
metrics: [f_macro, f_micro, average_precision, hamming_loss]
control: label_adaptive
aside:
  [label_adaptive_micro, label_adaptive_hamming, label_adaptive_no_feature_weights, label_adaptive_no_projection,
   label_adaptive_no_key_features, label_adaptive_no_kriging, label_adaptive_no_label_weights,
   label_adaptive_no_label_correlation]

variants:
  alone:
    of:
      [label_adaptive, csmlaknn, brwdknn, mwbrwdnn, mlros, mlsmote, mlsol, mlonc, drsmote, cocoa, lwelm,
       mlknn_standard, ecc, rakel_mlknn, mlrwknn, mlknn, brknn, logistic, extra_trees, mlknn_tuned,
       logistic_tuned, extra_trees_tuned]
    folds: 1
    measure: time

outputs:
  means: {}
  means_design:
    kind: means
    title: The five datasets that the label-adaptive classifier was designed on
    datasets: [emotions, yeast, medical, birds, cal500]
  means_rest:
    kind: means
    title: The other eight, run once with frozen defaults
    datasets: &rest [flags, enron, scene, genbase, image, foodtruck, plantpseaac, water-quality]
    note: The prototype that the design started from had seen these too.
  rivals:
    kind: scores
    metrics: [f_macro]
    methods: [label_adaptive, csmlaknn, mlknn_tuned, logistic_tuned, extra_trees_tuned]
  paper_1:
    kind: scores
    title: Average precision on the MLRWKNN paper's datasets
    metrics: [average_precision]
    datasets: [flags, genbase, medical, scene, yeast]
    methods: [label_adaptive, mlrwknn, mlknn]
  scores: {shown: 0}
  ablation:
    kind: means
    title: Other targets, and the classifier without each of its parts
    methods:
      [label_adaptive, label_adaptive_micro, label_adaptive_hamming, label_adaptive_no_feature_weights,
       label_adaptive_no_projection, label_adaptive_no_key_features, label_adaptive_no_kriging,
       label_adaptive_no_label_weights, label_adaptive_no_label_correlation]
  cd: {}
  friedman: {}
  wilcoxon: {shown: 3}
  wilcoxon_rest: {kind: wilcoxon, title: "{title}, on the other eight", metrics: [f_macro], datasets: *rest, shown: 0}
  time: {methods: [alone], note: &alone "From the first fold, each method alone and warmed up."}
  seconds: {kind: cost, methods: [alone], note: *alone}
  per_label: {methods: [label_adaptive, csmlaknn, mlknn_standard]}
  datasets: {}
