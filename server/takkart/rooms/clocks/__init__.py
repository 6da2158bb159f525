"""What happens in a room as time passes."""
