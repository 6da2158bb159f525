"""Every game played over two servers and a Redis, while all of them keep failing."""
