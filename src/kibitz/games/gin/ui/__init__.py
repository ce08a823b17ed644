"""Gin Rummy: the terminal screen."""
