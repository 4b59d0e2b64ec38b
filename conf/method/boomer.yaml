# Needs mlrl-boomer, in an environment of its own: see docs/studies/benchmark.md.
_target_: mlknn_rw.TunedThresholds
_label_: BOOMER (tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: range}
    - _target_: mlrl.boosting.BoomerClassifier
      max_rules: 1000
      parallel_rule_refinement: "false"
      parallel_statistic_update: "false"
      parallel_prediction: "false"
      random_state: 1
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
