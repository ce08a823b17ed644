"""Gin Rummy: features, search and the bots."""
