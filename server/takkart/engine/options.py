"""The kinds of option, and the table options that every game takes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from takkart.refusal import Refusal

Value = bool | int | str
Options = Mapping[str, Value]
V = TypeVar("V", bound=Value, covariant=True)


def invalid(option: str, reason: str) -> Refusal:
    return Refusal("invalid_option", f"{option} {reason}", option=option)


@dataclass(frozen=True)
class Option(Generic[V]):
    name: str
    default: V

    def of(self, options: Options) -> V:
        return cast(V, options.get(self.name, self.default))

    def check(self, value: object) -> Value:
        """The value, if this option can take it."""
        raise NotImplementedError

    def describe(self) -> dict[str, object]:
        raise NotImplementedError


@dataclass(frozen=True)
class Switch(Option[bool]):
    default: bool = False

    def check(self, value: object) -> Value:
        if not isinstance(value, bool):
            raise invalid(self.name, "must be true or false")
        return value

    def describe(self) -> dict[str, object]:
        return {"type": "bool", "default": self.default}


@dataclass(frozen=True)
class Pick(Option[str]):
    others: tuple[str, ...]

    def check(self, value: object) -> Value:
        if value != self.default and value not in self.others:
            raise invalid(self.name, f"must be one of {', '.join((self.default, *self.others))}")
        return str(value)

    def describe(self) -> dict[str, object]:
        return {"type": "choice", "default": self.default, "choices": [self.default, *self.others]}


@dataclass(frozen=True)
class Number(Option[int]):
    minimum: int
    maximum: int
    zero_is_off: bool = False

    def check(self, value: object) -> Value:
        if type(value) is int and (self.minimum <= value <= self.maximum or self._is_off(value)):
            return value
        span = f"a whole number from {self.minimum} to {self.maximum}"
        raise invalid(self.name, f"must be 0 or {span}" if self.zero_is_off else f"must be {span}")

    def describe(self) -> dict[str, object]:
        described = {
            "type": "int",
            "default": self.default,
            "min": self.minimum,
            "max": self.maximum,
        }
        return {**described, "off": 0} if self.zero_is_off else described

    def _is_off(self, value: int) -> bool:
        return self.zero_is_off and value == 0


HAND_SIZE = Number("hand_size", 7, 3, 10)
UNO_PENALTY = Number("uno_penalty", 2, 0, 6)
TARGET = Number("target", 0, 50, 5000, zero_is_off=True)
TURN_SECONDS = Number("turn_seconds", 60, 10, 300, zero_is_off=True)
ROUND_MINUTES = Number("round_minutes", 0, 1, 30, zero_is_off=True)
AWAY_SECONDS = Number("away_seconds", 30, 10, 300, zero_is_off=True)
HINTS = Switch("hints", True)
SHUFFLE_SEATS = Switch("shuffle_seats")
BOT_PACE = Pick("bot_pace", "normal", ("slow", "fast"))

TABLE_OPTIONS: tuple[Option[Value], ...] = (
    HAND_SIZE,
    UNO_PENALTY,
    TARGET,
    TURN_SECONDS,
    AWAY_SECONDS,
    ROUND_MINUTES,
    HINTS,
    SHUFFLE_SEATS,
    BOT_PACE,
)
