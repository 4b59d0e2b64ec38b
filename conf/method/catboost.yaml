# Needs the extra: pip install ".[catboost]"
_target_: mlknn_rw.TunedThresholds
_label_: CatBoost (tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: range}
    - _target_: catboost.CatBoostClassifier
      loss_function: MultiLogloss
      iterations: 200
      learning_rate: 0.15
      depth: 6
      border_count: 32
      allow_const_label: true
      allow_writing_files: false
      thread_count: 1
      verbose: false
      random_seed: from_fold
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
