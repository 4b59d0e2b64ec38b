_target_: sklearn.ensemble.ExtraTreesClassifier
_label_: Extra trees
n_estimators: 100
n_jobs: 1
random_state: from_fold
