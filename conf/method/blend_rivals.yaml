_target_: mlknn_rw.StackedClassifier
_label_: Blend of kernel ridge and extra trees
_note_: Settings that were tried on 26 of the benchmark's 30 datasets.
estimators:
  - - kernel_ridge
    - {_target_: mlknn_rw.KernelRidgeClassifier, alpha: auto, gamma: auto, max_rows: 12000}
  - - extra_trees
    - {_target_: mlknn_rw.BaggedExtraTrees, n_estimators: 200, n_components: 32, random_state: from_fold}
n_splits: 3
micro_weight: 0.1
categorical_features: from_data
random_state: from_fold
