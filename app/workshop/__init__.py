"""Rooms: one presenter and many learners, on a server."""
