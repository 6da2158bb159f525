"""Coming and going: people, bots and spectators, and requests for the seat of someone away."""

from takkart.engine.catalog import Rules
from takkart.protocol.bodies import Arrival
from takkart.protocol.events import Joined, Left, Removed, Returned
from takkart.refusal import Refusal
from takkart.rooms.avatars import free_avatar, taken_avatars
from takkart.rooms.change import Change
from takkart.rooms.model import FORMAT, Phone, Player, Room
from takkart.rooms.text import read_name

MAX_SPECTATORS = 50
AWAY_SECONDS = 30
TIMEOUTS_TO_STAND_IN = 2
STAND_IN_LEVEL = "normal"


def new_room(code: str, rules: Rules) -> Room:
    return Room(format=FORMAT, code=code, game_id=rules.game.id, options=rules.chosen)


# Coming in


def join(change: Change, token_hash: bytes, arrival: Arrival, wants: str | None = None) -> Player:
    """Add a person who brings a phone. `wants` is the player whose seat they ask for."""
    room = change.room
    if wants is not None:
        player = _ask_for_seat(room, arrival, wants)
    elif room.locked:
        raise Refusal("room_locked")
    else:
        player = admit(change, arrival)
    player.phone = player.id
    room.phones[player.id] = Phone(token_hash, change.now)
    return player


def admit(change: Change, arrival: Arrival) -> Player:
    """Add a person or a bot, if there is space."""
    room, watch = change.room, bool(arrival.watch)
    name = _name_for(room, arrival)
    _make_space(change, watch)
    player = _add_player(room, name, arrival.avatar, watch)
    change.events.append(Joined(player.id, player.name))
    return player


def _name_for(room: Room, arrival: Arrival) -> str:
    """Somebody who chose an avatar and no name is called after the animal."""
    avatar = arrival.avatar
    default = avatar.title() if avatar and avatar not in taken_avatars(room) else None
    return read_name(arrival.name, (player.name for player in room.players.values()), default)


def _add_player(room: Room, name: str, avatar: str | None, watch: bool) -> Player:
    room.arrivals += 1
    player = Player(f"p{room.arrivals}", name, free_avatar(room, avatar, name), watch=watch)
    room.players[player.id] = player
    return player


def _make_space(change: Change, watch: bool) -> None:
    room = change.room
    if not watch:
        if len(room.active_players()) >= room.rules.game.max_players:
            raise Refusal("room_full")
        return
    spectators = [player for player in room.players.values() if player.watch and not player.wants]
    if len(spectators) >= MAX_SPECTATORS:
        # Spectators close the tab without leaving, and would fill the room for ever.
        gone = [s for s in spectators if is_long_away(change, s) and len(room.people_on(s.id)) == 1]
        if not gone:
            raise Refusal("room_full")
        remove(change, gone[0], Left)


# Changing


def rename(room: Room, player: Player, name: str | None, avatar: str | None) -> None:
    if avatar and avatar != player.avatar and avatar in taken_avatars(room, player):
        raise Refusal("avatar_taken")
    if name is not None:
        player.name = read_name(name, (p.name for p in room.players.values() if p is not player))
    player.avatar = avatar or player.avatar
    if player.id in room.seats:
        seat = room.seats.index(player.id)
        room.names[seat], room.avatars[seat] = player.name, player.avatar


def set_watching(change: Change, player: Player, watch: bool) -> None:
    room = change.room
    _make_space(change, watch)
    player.watch = watch
    if not watch:
        rename(room, player, None, free_avatar(room, player.avatar, player.name, player))


# Leaving


def remove(change: Change, player: Player, event: type[Left | Removed]) -> None:
    """The player who brought a phone takes it away, with everybody on it."""
    room = change.room
    for person in room.people_on(player.id) or [player]:
        change.events.append(event(person.id, person.name))
        if room.is_in_round(person):
            person.left, person.phone, person.stand_in = True, None, False
            person.bot = person.bot or STAND_IN_LEVEL
        else:
            del room.players[person.id]
    room.phones.pop(player.id, None)


def leave_phone_to_others(room: Room, player: Player) -> None:
    """The others on a phone keep it when the player who brought it stops playing."""
    others = [person for person in room.people_on(player.id) if person is not player]
    if others:
        room.phones[others[0].id] = room.phones.pop(player.id)
        for person in others:
            person.phone = others[0].id
        if room.host == player.id:
            room.host = others[0].id


# Being away


def is_long_away(change: Change, player: Player) -> bool:
    phone = change.room.phones.get(player.phone or "")
    return bool(phone and not phone.process and change.now >= phone.away_since + AWAY_SECONDS)


def take_back_seats(change: Change, people: list[Player]) -> None:
    """End the stand-ins of people who have shown that they are there."""
    room = change.room
    for person in people:
        person.timeouts = 0
        if person.stand_in:
            person.stand_in = False
            if room.is_in_round(person):
                change.events.append(Returned(room.seats.index(person.id)))


def reclaimable(room: Room) -> list[Player]:
    """The players whose seats a newcomer may ask for."""
    away = (room.players[phone_id] for phone_id, phone in room.phones.items() if not phone.process)
    return [player for player in away if not player.watch]


def _ask_for_seat(room: Room, arrival: Arrival, wants: str) -> Player:
    """A seat has one request at a time, so that requests cannot fill a room."""
    _check_reclaimable(room, wants)
    name = _name_for(room, arrival)
    for earlier in [player for player in room.players.values() if player.wants == wants]:
        del room.players[earlier.id], room.phones[earlier.id]
    player = _add_player(room, name, arrival.avatar, watch=True)
    player.wants = wants
    return player


def give_wanted_seat(change: Change, newcomer: Player) -> None:
    """The newcomer's token becomes the seat's, and the old one stops working."""
    room = change.room
    if newcomer.wants is None:
        raise Refusal("player_not_found", "this player has asked for no seat")
    _check_reclaimable(room, newcomer.wants)
    room.phones[newcomer.wants] = room.phones.pop(newcomer.id)
    del room.players[newcomer.id]
    take_back_seats(change, room.people_on(newcomer.wants))


def _check_reclaimable(room: Room, player_id: str) -> None:
    if room.player(player_id) not in reclaimable(room):
        raise Refusal("seat_not_away")
