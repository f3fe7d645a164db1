"""The rules of the game: they decide, and record events."""
