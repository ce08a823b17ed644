"""The engine protocol: a bot in a process of its own, spoken to in JSON lines. docs/protocol.md specifies it."""
