"""Solving matrix games by the simplex method."""
