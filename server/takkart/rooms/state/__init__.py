"""A room as data, and one change to it."""
