"""Fails one purchase at every point in turn, from outside the product."""
