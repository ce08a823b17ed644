"""Hearts: the terminal screen."""
