"""The state of the lesson that clusters words, sets and distance matrices."""
