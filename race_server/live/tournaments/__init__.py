"""Running tournaments: their logs, their timers, and the races that they manage."""
