"""What only a kept table has: its key, its standings, and erasing a member."""
