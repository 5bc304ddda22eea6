"""The daily deal, ghost challenges and practice."""
