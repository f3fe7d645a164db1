"""How the fifth-edition game is shown."""
