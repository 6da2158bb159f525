"""Between the protocol's types and JSON."""

from typing import TypeVar, cast

import msgspec
from msgspec.json import Decoder

from takkart.refusal import Refusal

T = TypeVar("T")

MAX_DETAIL_LENGTH = 200

encode = msgspec.json.Encoder().encode


def verbatim(json: bytes, _: type[T]) -> T:
    """Stands for a value that is already encoded, so that many frames share one encoding."""
    return cast(T, msgspec.Raw(json))


def decode(json: bytes, decoder: Decoder[T]) -> T:
    """What a client sent, or a `bad_request` that says what is wrong with it."""
    try:
        return decoder.decode(json.decode())  # Or bad UTF-8 in an unknown field would pass.
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_request", str(error)[:MAX_DETAIL_LENGTH]) from None
