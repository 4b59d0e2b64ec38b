_target_: mlknn_rw.HOMER
_label_: HOMER ({base})
estimator: null
n_children: 3
clustering: mulan
label_names: from_data
random_state: 10
categorical_features: from_data
