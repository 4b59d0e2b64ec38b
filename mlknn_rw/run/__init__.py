"""From a study to stored predictions and their scores."""
