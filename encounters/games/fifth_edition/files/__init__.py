"""The game's own fields: reading them from files and commands, and writing them back."""
