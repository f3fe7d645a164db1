"""Keys into commands: a synchronous state machine that needs no screen."""
