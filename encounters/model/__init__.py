"""Frozen state, and the events that change it."""
