"""Serving the app: its options, its page and its health."""
