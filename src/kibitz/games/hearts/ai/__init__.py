"""Hearts: features, search and the bots."""
