"""Where a method errs: label by label, and row by row."""
