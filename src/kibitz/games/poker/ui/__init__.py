"""Five-card draw: the terminal screen."""
