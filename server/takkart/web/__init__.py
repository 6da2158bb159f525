"""HTTP routes, the socket endpoint, limits and the page's files."""
