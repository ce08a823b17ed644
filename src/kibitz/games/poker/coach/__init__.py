"""Five-card draw: advice, its reasons and typed-in positions."""
