"""The clustering engine: arrays in, immutable results out."""
