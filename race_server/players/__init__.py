"""Names and ratings. Pure."""
