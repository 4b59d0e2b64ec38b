_target_: mlknn_rw.LabelPowerset
_label_: LP ({base}, corrected)
estimator: null
scores: marginal
ties: mulan
random_state: 1
categorical_features: from_data
