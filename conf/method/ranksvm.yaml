# @package methods.ranksvm
_target_: mlknn_rw.RankSVM
_label_: Rank-SVM
C: 1.0
kernel: linear
gamma: null
degree: 3
coef0: 1.0
max_iter: 50
scale: range
categorical_features: from_data
