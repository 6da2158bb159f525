"""What a server's owner does to the stored rooms, whether or not a server runs."""
