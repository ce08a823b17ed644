"""Gin Rummy: options, kernels, views and the rule book."""
