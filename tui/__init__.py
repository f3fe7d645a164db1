"""The terminal. It holds no rule."""
