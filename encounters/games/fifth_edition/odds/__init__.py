"""Exact chances, and the XP budget."""
