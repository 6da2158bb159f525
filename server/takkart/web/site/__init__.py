"""The page, its files and the links to it."""
