"""Thousands of runs on one engine, with nothing growing."""
