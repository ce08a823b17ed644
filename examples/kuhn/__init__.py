"""Kuhn poker: the smallest whole game, as a pattern for adding one."""
