"""The subcommands of `takkart`, one module each."""
