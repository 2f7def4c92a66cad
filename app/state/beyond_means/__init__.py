"""The lesson on medians, medoids and modes: one class for each of its tabs."""
