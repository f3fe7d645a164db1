"""What the GM types: verbs, their arguments and previews, and what may be said late."""
