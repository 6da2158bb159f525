"""The commands that play or read rounds with no server."""
