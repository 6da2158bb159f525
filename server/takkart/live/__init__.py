"""Rooms in a running process: their locks, saves, sockets, timers and bots."""
