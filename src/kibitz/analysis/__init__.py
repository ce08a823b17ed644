"""Review and practice, for any game."""
