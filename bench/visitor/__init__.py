"""What one address can do to everybody else's tables, with the limits on."""
