"""Rounds and matches in a room: dealing, moves, scores and their history."""
