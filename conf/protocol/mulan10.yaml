splitter: mulan
folds: 10
repeats: 1
