"""The lesson on why the start matters: one class for each of its tabs."""
