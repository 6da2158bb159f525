"""The commands of a server's owner."""
