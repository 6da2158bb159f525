"""Takkart, boardgame.io and a bare relay, one after another under the same load."""
