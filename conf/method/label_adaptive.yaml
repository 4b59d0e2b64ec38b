_target_: mlknn_rw.LabelAdaptiveKNN
_label_: Label-adaptive kNN
target: f_macro
categorical_features: from_data
feature_weights: true
projection: true
key_features: true
kriging: true
label_weights: true
label_correlation: true
