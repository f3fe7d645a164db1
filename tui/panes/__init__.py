"""State as lines of styled text."""
