# Needs the extra: pip install ".[libmultilabel]"
_target_: mlknn_rw.TunedThresholds
_label_: LibMultiLabel (searched, tuned cut)
estimator:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - {_target_: mlknn_rw.UnitScaler, scale: standard}
    - {_target_: mlknn_rw.LibMultiLabelLinear}
param_grid:
  unitscaler__scale: [standard, range]
  libmultilabellinear__C: [0.1, 1, 10]
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
