# Needs the extra: pip install ".[catboost]"
_target_: mlknn_rw.TunedThresholds
_label_: CatBoost (small, tuned cut)
_note_: 200 trees of depth 4, to fit the time limit. CatBoost's default is 1,000 of depth 6.
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: range}
    - _target_: catboost.CatBoostClassifier
      loss_function: MultiLogloss
      iterations: 200
      learning_rate: 0.15
      # The next seven were chosen by time alone, for the benchmark's limit.
      depth: 4
      border_count: 16
      rsm: 0.1
      leaf_estimation_iterations: 1
      bootstrap_type: Bernoulli
      subsample: 0.5
      sampling_frequency: PerTree
      allow_const_label: true
      allow_writing_files: false
      thread_count: 1
      verbose: false
      random_seed: from_fold
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
