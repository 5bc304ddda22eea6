"""Commands to events, events to state, places and views. Pure."""
