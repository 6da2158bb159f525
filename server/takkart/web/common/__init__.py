"""What the routes, the socket and the page share."""
