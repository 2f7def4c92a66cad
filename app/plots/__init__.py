"""Bokeh figures, built once and updated from a state."""
