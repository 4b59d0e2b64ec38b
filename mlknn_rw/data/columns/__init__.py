"""What a feature column holds, and its values as that kind."""
