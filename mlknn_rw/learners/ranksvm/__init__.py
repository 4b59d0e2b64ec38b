"""Rank-SVM."""
