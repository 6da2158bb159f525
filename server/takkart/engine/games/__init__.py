"""The games, one file each. Each says how it differs from Classic."""
