"""Across games: the mistakes that a player keeps making."""
