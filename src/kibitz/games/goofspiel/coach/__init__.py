"""Goofspiel: advice, its reasons and typed-in positions."""
