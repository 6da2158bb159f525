"""A room, and every change that can be made to it. No I/O, no event loop and no clock."""
