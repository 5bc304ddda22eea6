"""The embedded store: one SQLite file, used from threads beside the event loop."""
