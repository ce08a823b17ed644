"""Five-card draw: options, kernels, views and the rule book."""
