splitter: random
folds: 5
repeats: 10
