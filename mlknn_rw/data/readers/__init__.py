"""One reader for each file format. Each gives a `Table`, and does nothing else."""
