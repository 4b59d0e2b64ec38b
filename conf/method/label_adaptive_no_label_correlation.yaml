# @package methods.label_adaptive_no_label_correlation
_target_: mlknn_rw.LabelAdaptiveKNN
_label_: Label-adaptive kNN (no label correlation)
target: f_macro
categorical_features: from_data
feature_weights: true
projection: true
key_features: true
kriging: true
label_weights: true
label_correlation: false
