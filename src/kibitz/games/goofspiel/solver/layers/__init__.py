"""Backward induction, a layer of positions at a time."""
