"""The log on disk, and the history of steps over it."""
