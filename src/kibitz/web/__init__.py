"""The table in the browser: a server that keeps the games, and a client that draws what it is sent."""
