"""Our numbers beside a paper's."""
