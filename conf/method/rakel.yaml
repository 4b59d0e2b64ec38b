_target_: mlknn_rw.RAkEL
_label_: RAkEL ({base})
estimator: null
subset_size: 3
n_estimators: null
ties: mulan
random_state: 0
categorical_features: from_data
