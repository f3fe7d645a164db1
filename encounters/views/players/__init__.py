"""What players are shown, which holds no secret."""
