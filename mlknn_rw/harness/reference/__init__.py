"""Shipped results that stand in for fits: their files, when they apply, and checks against them."""
