_target_: skmultilearn.problem_transform.ClassifierChain
_label_: Chain of trees (scikit-multilearn)
classifier:
  _target_: sklearn.tree.DecisionTreeClassifier
  min_samples_leaf: 5
  random_state: 0
require_dense: [true, true]
