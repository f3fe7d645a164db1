"""The panes arranged, and what each key does there."""
