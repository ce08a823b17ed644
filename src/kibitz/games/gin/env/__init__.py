"""Gin Rummy: observations and actions for other tools."""
