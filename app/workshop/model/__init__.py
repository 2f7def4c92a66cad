"""What a room holds. Nothing here knows of the page."""
