# Needs the extra: pip install ".[lightgbm]"
_target_: mlknn_rw.TunedThresholds
_label_: LightGBM (tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: range}
    - _target_: mlknn_rw.BinaryRelevance
      estimator:
        _target_: lightgbm.LGBMClassifier
        n_estimators: 100
        learning_rate: 0.1
        num_leaves: 15
        min_child_samples: 5 # the default, 20, cannot split on a rare word
        reg_lambda: 1.0
        colsample_bytree: 0.3
        max_bin: 63
        force_col_wise: true # or it chooses by a timing, and runs differ
        deterministic: true
        n_jobs: 1
        verbose: -1
        random_state: from_fold
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
