"""Learners that turn a multi-label problem into single-label ones."""
