"""Multi-label learners. Import them from `mlknn_rw`."""
