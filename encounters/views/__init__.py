"""State and events as words."""
