"""Bringing other people's files in as bestiary entries and heroes. A game's own formats are read in its folder."""
