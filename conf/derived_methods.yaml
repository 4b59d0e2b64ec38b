# Shipped methods that differ from another in a few keys. `label_adaptive: {micro: ...}` is label_adaptive_micro.
label_adaptive:
  hamming: {_label_: Label-adaptive kNN (Hamming), target: hamming_loss}
  micro: {_label_: Label-adaptive kNN (micro F), target: f_micro}
  subset: {_label_: Label-adaptive kNN (subset accuracy), target: subset_accuracy}
  no_feature_weights: {_label_: Label-adaptive kNN (no feature weights), feature_weights: false}
  no_key_features: {_label_: Label-adaptive kNN (no key features), key_features: false}
  no_kriging: {_label_: Label-adaptive kNN (no kriging), kriging: false}
  no_label_correlation: {_label_: Label-adaptive kNN (no label correlation), label_correlation: false}
  no_label_weights: {_label_: Label-adaptive kNN (no label weights), label_weights: false}
  no_projection: {_label_: Label-adaptive kNN (no projection), projection: false}
