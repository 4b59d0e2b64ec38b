_target_: mlknn_rw.CLR
_label_: CLR ({base})
estimator: null
drop_later_votes: true # Mulan's defect
categorical_features: from_data
