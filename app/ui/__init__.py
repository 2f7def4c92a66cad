"""The controls and cards that lessons are written with."""
