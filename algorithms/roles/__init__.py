"""The roles case study: from decayed permissions back to a few standard roles."""
