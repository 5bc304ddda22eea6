"""The async middle: replicas of logs, commits, timers and the solver's pool."""
