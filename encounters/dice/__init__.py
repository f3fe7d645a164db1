"""Where faces come from, and dice notation."""
