"""The bundled spells, and casting them."""
