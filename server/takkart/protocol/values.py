"""The fixed lists of values that commands, frames and HTTP bodies share."""

from typing import TYPE_CHECKING, Literal

Phase = Literal["lobby", "playing", "round_over", "match_over"]

REACTIONS = ("👍", "😂", "😮", "😢", "😡", "👏", "🔥", "🎉")

AVATARS = (
    *("fox", "owl", "cat", "panda", "frog", "lion", "rabbit", "penguin", "koala", "tiger"),
    *("chick", "whale", "bear", "deer", "elephant", "turtle", "octopus", "giraffe", "bee"),
    *("hedgehog", "parrot", "seal", "squirrel", "zebra"),
)

# Shown to somebody who asks for a seat, and to the host. Each is easy to say across a room.
WORDS = (
    *("apple", "cherry", "lemon", "melon", "peach", "grape", "banana", "carrot"),
    *("bread", "honey", "tea", "rice", "moon", "rain", "snow", "sea"),
)

if TYPE_CHECKING:
    Avatar = str
else:
    Avatar = Literal[AVATARS]
