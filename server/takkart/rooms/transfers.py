"""Moving a phone's seats to another device, with a secret that works once."""

from takkart.refusal import Refusal
from takkart.rooms import allowance, members, presence, roles, roster
from takkart.rooms.change import Change
from takkart.rooms.model import PendingTransfer

TRANSFER_SECONDS = 600


def offer(change: Change, token_hash: bytes, secret_hash: bytes) -> None:
    """A phone has one transfer at a time, so a new one ends the one before it."""
    room = change.room
    with roster.fetched(room, roster.with_token(room, token_hash)):
        phone_id = presence.authenticate(room, token_hash)
        roles.require(roles.Role.MEMBER, room, room.players[phone_id])
        phone = room.phones[phone_id]
        allowance.spend(change, phone, allowance.for_change(change, phone_id))
    phone.transfer = PendingTransfer(secret_hash, change.now + TRANSFER_SECONDS)


def redeem(change: Change, secret_hash: bytes, token_hash: bytes) -> str:
    """Give the phone a new token, and return its id."""
    with roster.fetched(change.room, roster.with_transfer(change.room, secret_hash)):
        return _redeem(change, secret_hash, token_hash)


def _redeem(change: Change, secret_hash: bytes, token_hash: bytes) -> str:
    room = change.room
    for phone_id, phone in room.phones.items():
        transfer = phone.transfer
        if transfer and transfer.secret_hash == secret_hash and change.now < transfer.expires:
            members.note_exit(room, phone_id, "seat_moved")
            phone.token_hash, phone.transfer, phone.lifted = token_hash, None, None
            phone.process, phone.away_since, phone.excused = None, change.now, 0
            phone.seen = room.arrivals
            # The new device may well number its commands as the old one did.
            phone.move_ids = phone.other_ids = b""
            return phone_id
    raise Refusal("bad_token", "this transfer has been used, has expired, or is another room's")
