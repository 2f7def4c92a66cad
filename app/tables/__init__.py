"""Users' files in, result files out. Nothing here knows of the page."""
