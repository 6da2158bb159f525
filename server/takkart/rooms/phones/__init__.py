"""Which phones are connected, and moving to another one."""
