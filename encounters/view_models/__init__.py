"""What any game shows, as neutral records, and the base classes by which a game makes them."""
