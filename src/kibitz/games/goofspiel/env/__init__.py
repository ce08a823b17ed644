"""Goofspiel: observations and actions for other tools."""
