"""The C4.5 decision tree."""
