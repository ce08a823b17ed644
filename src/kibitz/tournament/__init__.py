"""A round robin among many people's bots, each in a process of its own."""
