"""The segment game."""
