splitter: stratified
folds: 10
repeats: 1
