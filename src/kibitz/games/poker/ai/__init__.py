"""Five-card draw: features, search and the bots."""
