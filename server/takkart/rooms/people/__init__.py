"""Who is in a room, who may do what, and how a place changes hands."""
