splitter: random
folds: 10
repeats: 1
