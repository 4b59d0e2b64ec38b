_target_: mlknn_rw.StackedClassifier
_label_: Kernel ridge (searched, tuned cut)
_note_: Settings that were tried on 26 of the benchmark's 30 datasets.
estimators:
  - - kernel_ridge
    - {_target_: mlknn_rw.KernelRidgeClassifier, alpha: auto, gamma: auto, max_rows: 12000}
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
