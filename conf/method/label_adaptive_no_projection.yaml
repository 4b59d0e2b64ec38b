# @package methods.label_adaptive_no_projection
_target_: mlknn_rw.LabelAdaptiveKNN
_label_: Label-adaptive kNN (no projection)
target: f_macro
categorical_features: from_data
feature_weights: true
projection: false
key_features: true
kriging: true
label_weights: true
label_correlation: true
