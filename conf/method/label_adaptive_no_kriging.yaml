# @package methods.label_adaptive_no_kriging
_target_: mlknn_rw.LabelAdaptiveKNN
_label_: Label-adaptive kNN (no kriging)
target: f_macro
categorical_features: from_data
feature_weights: true
projection: true
key_features: true
kriging: false
label_weights: true
label_correlation: true
