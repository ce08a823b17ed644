"""Hearts: observations and actions for other tools."""
