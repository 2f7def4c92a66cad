"""One Panel Viewer a lesson: a state, its plots, its controls and its text."""
