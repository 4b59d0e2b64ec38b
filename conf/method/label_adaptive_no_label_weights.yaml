# @package methods.label_adaptive_no_label_weights
_target_: mlknn_rw.LabelAdaptiveKNN
_label_: Label-adaptive kNN (no label weights)
target: f_macro
categorical_features: from_data
feature_weights: true
projection: true
key_features: true
kriging: true
label_weights: false
label_correlation: true
