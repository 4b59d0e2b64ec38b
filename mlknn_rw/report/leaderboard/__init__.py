"""Ranks many methods over many datasets, and says what to use when."""
