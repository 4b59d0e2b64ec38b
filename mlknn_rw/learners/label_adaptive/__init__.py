"""LabelAdaptiveKNN."""
