"""The rules that every game shares: they decide, and record events."""
