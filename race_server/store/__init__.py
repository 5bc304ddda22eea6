"""Logs, records, timers and indexes on Redis or SQLite. Knows nothing of cards."""
