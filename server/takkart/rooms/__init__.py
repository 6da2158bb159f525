"""Rooms: who sits at a table, its clock, and the hub that saves and sends each change."""
