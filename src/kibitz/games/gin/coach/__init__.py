"""Gin Rummy: advice, its reasons and typed-in positions."""
