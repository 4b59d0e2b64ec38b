splitter: holdout
test_size: 0.3
repeats: 1
