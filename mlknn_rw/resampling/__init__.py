"""Multi-label oversamplers. Import them from `mlknn_rw`."""
