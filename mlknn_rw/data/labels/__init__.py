"""Chooses the labels of a table, and reads their values."""
