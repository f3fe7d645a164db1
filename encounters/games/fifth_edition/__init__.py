"""The fifth-edition game: turns in initiative order, hit points and death saves."""
