_target_: sklearn.dummy.DummyClassifier
_label_: Label frequency
strategy: prior
