"""The protocol's message types and error codes. Pure."""
