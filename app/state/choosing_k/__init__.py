"""The state of the lesson on choosing K."""
