"""Formats, standings and entrant lists. Pure."""
