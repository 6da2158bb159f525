"""The routes and the socket. A route's docstring goes into OpenAPI and the reference."""
