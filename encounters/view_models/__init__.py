"""What any game shows, as neutral records, and the protocol by which a game makes them."""
