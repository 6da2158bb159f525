"""Players' pictures. No two at a table are alike, but a spectator keeps nobody from having one."""

from takkart.protocol.values import AVATARS
from takkart.rooms.state.model import Room
from takkart.rooms.state.players import Player
from takkart.rooms.state.text import comparison_key

_PERSIAN_NAMES = {
    "fox": "روباه",
    "owl": "جغد",
    "cat": "گربه",
    "panda": "پاندا",
    "frog": "قورباغه",
    "lion": "شیر",
    "rabbit": "خرگوش",
    "penguin": "پنگوئن",
    "koala": "کوالا",
    "tiger": "ببر",
    "chick": "جوجه",
    "whale": "نهنگ",
    "bear": "خرس",
    "deer": "گوزن",
    "elephant": "فیل",
    "turtle": "لاک‌پشت",
    "octopus": "اختاپوس",
    "giraffe": "زرافه",
    "bee": "زنبور",
    "hedgehog": "جوجه‌تیغی",
    "parrot": "طوطی",
    "seal": "فک",
    "squirrel": "سنجاب",
    "zebra": "گورخر",
}
# The page offers names in its own language. These are for clients that send none.
_FIRST_NAMES = ("fox", "owl", "cat", "bear", "deer", "frog", "panda", "tiger", "lion", "koala")
_BY_NAME = {
    comparison_key(name): avatar
    for avatar, persian in _PERSIAN_NAMES.items()
    for name in (avatar, persian)
}


def avatar_named(name: str) -> str | None:
    """The animal that a name means, in English or Persian. "Fox 2" is a fox too."""
    return _BY_NAME.get(comparison_key(name).rstrip("0123456789"))


def taken_avatars(room: Room, asker: Player | None = None) -> list[str]:
    """The avatars that a newcomer cannot have, or that the asker cannot change to."""
    match = room.match
    taken = {p.avatar for p in room.people.players.values() if not p.watch and p is not asker}
    if asker is None and room.kind.has_roster:
        # Members who are away keep theirs too, until the table has more members than avatars.
        with_members = taken | {person.avatar for person in room.away_people() if person.absent}
        taken = with_members if len(with_members) < len(AVATARS) else taken
    if asker and asker.id in match.seats:
        # The results show the asker beside players who have left since.
        taken |= {match.avatars[seat] for seat, who in enumerate(match.seats) if who != asker.id}
    return [avatar for avatar in AVATARS if avatar in taken]


def free_avatar(room: Room, wanted: str | None, name: str, asker: Player | None = None) -> str:
    """The wanted one if it is free, or else the animal that the name means, or else any."""
    in_use = {player.avatar for player in room.people.players.values()}
    unused_first = sorted(AVATARS, key=in_use.__contains__)
    taken = taken_avatars(room, asker)
    # There are enough for the ten at the last deal, and for ten more who wait for the next.
    return next(a for a in (wanted, avatar_named(name), *unused_first) if a and a not in taken)


def default_name(room: Room, wanted: str | None, asker: Player | None = None) -> str:
    """For somebody who gives no name: that of a free avatar, so that the two agree."""
    taken = taken_avatars(room, asker)
    if wanted and wanted not in taken:
        return wanted.title()
    names = {comparison_key(p.name) for p in room.people.players.values() if p is not asker}
    free = [avatar for avatar in (*_FIRST_NAMES, *AVATARS) if avatar not in taken]
    return next((avatar for avatar in free if avatar not in names), free[0]).title()
