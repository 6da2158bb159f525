"""Coming and going: people, bots, spectators and the host."""

from takkart.engine.catalog import Rules
from takkart.refusal import Refusal
from takkart.rooms.change import Change
from takkart.rooms.events import BecameHost, Joined, Left, Removed, Returned
from takkart.rooms.model import FORMAT, Phone, Player, Room

MOST_SPECTATORS = 50
AWAY_SECONDS = 30
TIMEOUTS_TO_STAND_IN = 2
STAND_IN_LEVEL = "normal"


def new_room(code: str, rules: Rules) -> Room:
    return Room(format=FORMAT, code=code, game=rules.game.id, options=rules.chosen)


def join(
    change: Change, token: bytes, name: str | None, watch: bool = False, wants: str | None = None
) -> Player:
    room = change.room
    if wants is not None:
        player = ask_for_seat(change, name, wants)
    elif room.locked:
        raise Refusal("room_locked")
    else:
        player = admit(change, name, watch)
    player.phone = player.id
    room.phones[player.id] = Phone(token, change.now)
    return player


def admit(change: Change, typed_name: str | None, watch: bool = False) -> Player:
    name = change.room.free_name(typed_name)
    make_place(change, watch)
    player = change.room.add_player(name, watch)
    change.announce(Joined, player)
    return player


def ask_for_seat(change: Change, typed_name: str | None, seat_owner: str) -> Player:
    """A seat has one request at a time, so requests can neither fill a room nor flood it."""
    room = change.room
    check_away(room, seat_owner)
    name = room.free_name(typed_name)
    for earlier in [player for player in room.players.values() if player.wants == seat_owner]:
        del room.players[earlier.id], room.phones[earlier.id]
    player = room.add_player(name, watch=True)
    player.wants = seat_owner
    return player


def make_place(change: Change, watch: bool) -> None:
    room = change.room
    if not watch:
        if len(room.contenders()) >= room.rules.game.max_players:
            raise Refusal("room_full")
        return
    spectators = [player for player in room.players.values() if player.watch and not player.wants]
    if len(spectators) >= MOST_SPECTATORS:
        # Spectators close the tab without a goodbye, and would fill the room for good.
        gone = [s for s in spectators if is_long_away(change, s) and len(room.people_on(s.id)) == 1]
        if not gone:
            raise Refusal("room_full")
        dismiss(change, gone[0], Left)


def is_long_away(change: Change, player: Player) -> bool:
    phone = change.room.phones.get(player.phone or "")
    return bool(phone and not phone.process and change.now >= phone.away_since + AWAY_SECONDS)


def dismiss(change: Change, player: Player, how: type[Left | Removed]) -> None:
    """Whoever brought a phone takes it along, with everybody on it."""
    room = change.room
    for person in room.people_on(player.id) or [player]:
        change.announce(how, person)
        if room.phase == "playing" and person.id in room.seats:
            person.left, person.phone, person.stand_in = True, None, False
            person.bot = person.bot or STAND_IN_LEVEL
        else:
            del room.players[person.id]
    room.phones.pop(player.id, None)


def pass_on_phone(room: Room, owner: Player) -> None:
    """The others round a phone keep it when the one who brought it stops playing."""
    others = [person for person in room.people_on(owner.id) if person is not owner]
    if others:
        room.phones[others[0].id] = room.phones.pop(owner.id)
        for person in others:
            person.phone = others[0].id
        if room.host == owner.id:
            room.host = others[0].id


def reclaimable(room: Room) -> list[Player]:
    owners = (room.players[owner] for owner, phone in room.phones.items() if not phone.process)
    return [player for player in owners if not player.watch]


def check_away(room: Room, player_id: str) -> None:
    if room.player(player_id) not in reclaimable(room):
        raise Refusal("seat_not_away")


def hand_over_seat(change: Change, newcomer: Player) -> None:
    """The newcomer's token becomes the seat's, and the old one stops working."""
    room = change.room
    if newcomer.wants is None:
        raise Refusal("player_not_found", "this player has asked for no seat")
    check_away(room, newcomer.wants)
    room.phones[newcomer.wants] = room.phones.pop(newcomer.id)
    del room.players[newcomer.id]
    take_back_seats(change, room.people_on(newcomer.wants))


def take_back_seats(change: Change, people: list[Player]) -> bool:
    """Say whether a bot was standing in for any of them."""
    room, returned = change.room, False
    for person in people:
        person.timeouts = 0
        if person.stand_in:
            person.stand_in, returned = False, True
            if room.phase == "playing" and person.id in room.seats:
                change.events.append(Returned(room.seats.index(person.id)))
    return returned


def heir(room: Room) -> Player | None:
    """Who should be host in place of one who is gone, away or a caretaker, if anybody."""
    host = room.players[room.host] if room.host in room.phones else None
    is_here = host and room.is_online(host)
    if is_here and not room.caretaker:
        return None
    owners = [room.players[owner] for owner in room.phones if not room.players[owner].wants]
    able = [p for p in owners if not host or (room.is_online(p) and not (is_here and p.watch))]
    return min(able, key=lambda p: (not room.is_online(p), p.watch), default=None)


def pass_on_host(change: Change) -> None:
    room = change.room
    if room.host not in room.phones:
        room.host = None
    successor = heir(room)
    if successor and (
        not room.host or room.caretaker or is_long_away(change, room.player(room.host))
    ):
        room.host, room.caretaker, change.routine = successor.id, successor.watch, False
        change.announce(BecameHost, successor)
