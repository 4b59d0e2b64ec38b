"""The `mlknn-rw` command."""
