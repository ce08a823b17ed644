"""Goofspiel: features, search and the bots."""
