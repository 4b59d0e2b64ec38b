_target_: mlknn_rw.LabelPowerset
_label_: LP ({base})
estimator: null
scores: mulan # Mulan's defect
ties: mulan
random_state: 1
categorical_features: from_data
