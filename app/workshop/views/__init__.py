"""The pieces of a presenter's and a learner's page."""
