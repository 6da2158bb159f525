"""`takkart serve`."""


def serve(host: str = "0.0.0.0", port: int = 8000) -> None:
    """Run the game server."""
    import uvicorn

    from takkart.web.transport import UVICORN_OPTIONS

    uvicorn.run("takkart.web.app:create_app", factory=True, host=host, port=port, **UVICORN_OPTIONS)
