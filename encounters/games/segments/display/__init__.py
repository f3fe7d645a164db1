"""How the segment game is shown."""
