"""The benchmark's rivals that scikit-learn lacks, and their scaler."""
