"""Recaps, as Markdown or as a page."""
