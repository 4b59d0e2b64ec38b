"""ML-kNN and BRkNN."""
