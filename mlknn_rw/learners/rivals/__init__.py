"""What the benchmark's rivals need beyond scikit-learn."""
