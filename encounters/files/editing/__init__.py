"""Changing a file that the GM wrote, and nothing in it but what was asked."""
