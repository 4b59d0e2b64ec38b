"""MLRWKNN, and ML-RWR, the walk that it improves on."""
