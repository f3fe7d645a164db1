"""Styled text, measured in terminal cells, with no terminal."""
