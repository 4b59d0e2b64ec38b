"""From a configuration to stored predictions and scores. Private."""
