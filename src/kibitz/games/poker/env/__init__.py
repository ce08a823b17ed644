"""Five-card draw: observations and actions for other tools."""
