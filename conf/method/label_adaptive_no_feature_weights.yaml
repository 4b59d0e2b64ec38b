# @package methods.label_adaptive_no_feature_weights
_target_: mlknn_rw.LabelAdaptiveKNN
_label_: Label-adaptive kNN (no feature weights)
target: f_macro
categorical_features: from_data
feature_weights: false
projection: true
key_features: true
kriging: true
label_weights: true
label_correlation: true
