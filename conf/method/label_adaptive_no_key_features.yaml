# @package methods.label_adaptive_no_key_features
_target_: mlknn_rw.LabelAdaptiveKNN
_label_: Label-adaptive kNN (no key features)
target: f_macro
categorical_features: from_data
feature_weights: true
projection: true
key_features: false
kriging: true
label_weights: true
label_correlation: true
