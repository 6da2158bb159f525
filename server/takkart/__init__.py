"""Takkart: a self-hosted UNO-style game server."""
