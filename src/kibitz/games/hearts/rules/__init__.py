"""Hearts: options, kernels, views and the rule book."""
