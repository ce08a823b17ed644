"""Goofspiel, the game of pure strategy."""
