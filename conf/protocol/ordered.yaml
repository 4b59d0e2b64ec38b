splitter: ordered
folds: 5
