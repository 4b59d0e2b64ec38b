_target_: mlknn_rw.BinaryRelevance
_label_: BR ({base})
estimator: null
categorical_features: from_data
