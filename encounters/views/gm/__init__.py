"""What the GM is shown."""
