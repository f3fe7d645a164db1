"""Textual screens. Each arranges widgets, and fills them from its controller."""
