_target_: mlknn_rw.CLR
_label_: CLR ({base}, corrected)
estimator: null
drop_later_votes: false
categorical_features: from_data
