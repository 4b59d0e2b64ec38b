"""Audits a paper: its printed tables beside ours, controls, and a verdict on each claim."""
