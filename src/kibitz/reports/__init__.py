"""Results as Rich renderables: what the commands print, and what notebooks turn into HTML."""
