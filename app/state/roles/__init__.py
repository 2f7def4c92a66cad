"""The state of the roles case study, and the sentences that tell its story."""
