"""Goofspiel: the terminal screen."""
