"""What a client says that it accepts, and a file sent in that form."""

from fastapi import Request, Response

from takkart.web.common.assets import Asset

_MOST_WISHES = 20


def send(request: Request, asset: Asset, headers: dict[str, str]) -> Response:
    """Answer with a file, compressed as this browser allows."""
    body, coding = asset.encoded(codings(request))
    headers = headers | {"content-type": asset.media_type, "x-content-type-options": "nosniff"}
    if coding:
        headers["content-encoding"] = coding
    return Response(body, headers=headers)


def codings(request: Request) -> set[str]:
    """The kinds of compression that the client takes."""
    return set(preferences(request, "accept-encoding"))


def preferences(request: Request, header: str) -> list[str]:
    """What an `Accept-…` header asks for, the most wanted first."""
    weights: dict[str, float] = {}
    for item in request.headers.get(header, "").lower().replace(" ", "").split(",")[:_MOST_WISHES]:
        name, _, weight = item.partition(";q=")
        try:
            weights[name] = float(weight or 1)
        except ValueError:
            continue
    return sorted((name for name in weights if weights[name] > 0), key=lambda name: -weights[name])
