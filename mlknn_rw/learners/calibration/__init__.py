"""Probabilities and thresholds from scores."""
