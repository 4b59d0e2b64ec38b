"""Exact neighbour search, shared by every learner and sampler. Private."""
