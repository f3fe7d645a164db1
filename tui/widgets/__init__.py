"""The panes, as line-API widgets. Each draws neutral records, and none knows the game."""
