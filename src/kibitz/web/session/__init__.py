"""The tables that are in play, and the bots that sit at them."""
