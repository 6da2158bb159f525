"""Starting and running a server."""
