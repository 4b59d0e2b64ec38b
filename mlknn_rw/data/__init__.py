"""Datasets and file readers. Import them from `mlknn_rw`."""
