"""What one address may do and hold."""
