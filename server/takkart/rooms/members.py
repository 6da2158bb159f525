"""Coming and going: people, bots, spectators and the host."""

from takkart.engine.catalog import Rules
from takkart.engine.events import Event
from takkart.refusal import Refusal
from takkart.rooms.change import Change
from takkart.rooms.room import FORMAT, Phone, Player, Room
from takkart.rooms.text import read_name

MOST_SPECTATORS = 50
AWAY_SECONDS = 30
STAND_IN_LEVEL = "normal"


def new_room(code: str, rules: Rules) -> Room:
    return Room(format=FORMAT, code=code, game=rules.game.id, options=rules.chosen)


def join(
    change: Change, token: bytes, name: str | None, watch: bool = False, wants: str | None = None
) -> Player:
    room = change.room
    if wants is not None:
        check_away(room, wants)
    elif room.locked:
        raise Refusal("room_locked")
    player = admit(change, name, watch or wants is not None)
    player.phone, player.wants = player.id, wants
    room.phones[player.id] = Phone(token, change.now)
    return player


def admit(change: Change, typed_name: str | None, watch: bool = False) -> Player:
    room = change.room
    name = read_name(typed_name, (player.name for player in room.players.values()))
    make_place(change, watch)
    room.arrivals += 1
    player = Player(f"p{room.arrivals}", name, watch=watch)
    room.players[player.id] = player
    change.announce("joined", player)
    return player


def make_place(change: Change, watch: bool) -> None:
    room = change.room
    if not watch:
        if len(room.contenders()) >= room.rules.game.max_players:
            raise Refusal("room_full")
        return
    spectators = [player for player in room.players.values() if player.watch]
    if len(spectators) >= MOST_SPECTATORS:
        # Spectators close the tab without a goodbye, and would fill the room for good.
        gone = [s for s in spectators if is_long_away(change, s) and len(room.people_on(s.id)) == 1]
        if not gone:
            raise Refusal("room_full")
        dismiss(change, gone[0], "left")


def is_long_away(change: Change, player: Player) -> bool:
    phone = change.room.phones.get(player.phone or "")
    return bool(phone and not phone.process and change.now >= phone.away_since + AWAY_SECONDS)


def dismiss(change: Change, player: Player, how: str) -> None:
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
    take_back_seats(change, newcomer.wants)


def take_back_seats(change: Change, phone_id: str) -> None:
    room = change.room
    for person in room.people_on(phone_id):
        person.timeouts = 0
        if person.stand_in:
            person.stand_in = False
            if room.phase == "playing" and person.id in room.seats:
                change.events.append(Event("returned", room.seats.index(person.id)))


def heir(room: Room) -> Player | None:
    """Who should be host in place of one who is gone or away, if anybody is better placed."""
    host = room.players[room.host] if room.host in room.phones else None
    if host and room.is_online(host):
        return None
    owners = [room.players[owner] for owner in room.phones if not room.players[owner].wants]
    # A spectator may be an unattended TV, so it hosts only where nobody else could.
    able = [player for player in owners if not player.watch] or owners
    online = [player for player in able if room.is_online(player)]
    return next(iter(online if host else online or able), None)


def pass_on_host(change: Change) -> None:
    room = change.room
    if room.host not in room.phones:
        room.host = None
    successor = heir(room)
    if successor and (room.host is None or is_long_away(change, room.players[room.host])):
        room.host = successor.id
        change.announce("host", successor)
