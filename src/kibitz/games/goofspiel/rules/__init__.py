"""Goofspiel: options, kernels, views and the rule book."""
