"""All that extends uvicorn: its HTTP connection and its WebSocket."""
