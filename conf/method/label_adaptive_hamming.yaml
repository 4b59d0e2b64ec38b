# @package methods.label_adaptive_hamming
_target_: mlknn_rw.LabelAdaptiveKNN
_label_: Label-adaptive kNN (Hamming)
target: hamming_loss
categorical_features: from_data
feature_weights: true
projection: true
key_features: true
kriging: true
label_weights: true
label_correlation: true
