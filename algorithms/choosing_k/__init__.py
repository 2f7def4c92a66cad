"""Checks on how many clusters the data holds, and whether it holds any."""
