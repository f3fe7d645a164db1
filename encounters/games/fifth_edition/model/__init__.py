"""Frozen state and events: what a stat block, a creature and a battle are."""
