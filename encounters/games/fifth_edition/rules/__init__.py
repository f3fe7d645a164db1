"""The rules of the fifth-edition game, a file for each part."""
