"""The state of the lesson on the learner's own table."""
