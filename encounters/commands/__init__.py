"""The command language: its table, parsing, names and completion."""
