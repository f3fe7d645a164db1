"""The combat model. It knows no screen."""
