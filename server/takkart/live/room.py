"""One room in one process: its changes in a row, each sent only once it is saved."""

import asyncio
import logging

from takkart import metrics
from takkart.live import steps
from takkart.live.bot_driver import BotSeats
from takkart.live.connections import NO_ROOM, Socket, Sockets
from takkart.live.frames import Scene
from takkart.live.replica import RoomCopy, Step
from takkart.live.timer import Alarm, WallClock
from takkart.refusal import Refusal
from takkart.rooms import presence
from takkart.rooms.change import Change, Venue
from takkart.rooms.commands import Command
from takkart.rooms.model import Room
from takkart.store.base import Store, StoreError

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


class Channel:
    def __init__(self, code: str, store: Store, venue: Venue, clock: WallClock) -> None:
        self.code, self.store, self.venue, self.clock = code, store, venue, clock
        self.users = 0
        self.lock = asyncio.Lock()
        self.copy = RoomCopy(code, store, venue, clock.now)
        self.sockets = Sockets()
        self.bots = BotSeats(venue)
        self.alarm = Alarm(clock, self.tick)
        self.listening = False

    async def connect(self, socket: Socket) -> None:
        def greet(change: Change) -> bool:
            alone = not self.store.shared
            socket.number = steps.greet(change, socket.token, self.sockets.numbers(), alone)
            return True

        async with self.lock:
            if not self.listening:
                await self.store.listen(self.code, self)
                self.listening = True
            change = await self.commit(greet)
            self.sockets.open.append(socket)
            self.announce(change)

    async def obey(self, socket: Socket, command: Command) -> None:
        def obey(change: Change) -> bool:
            if socket not in self.sockets.open:
                raise Refusal("bad_token", "this socket has lost its seat")
            return steps.obey(change, socket.phone_id, command)

        async with self.lock:
            change = await self.commit(obey)
            if change.saved or self.sockets.stalled:
                self.announce(change, socket, command.id)
            else:
                self.sockets.show_one(Scene(change, self.copy.version), socket, command.id)

    async def disconnect(self, socket: Socket) -> None:
        if socket in self.sockets.open:
            self.sockets.drop(socket)
            await self.tick()

    async def change(self, step: Step) -> None:
        async with self.lock:
            change = await self.commit(step)
            self.announce(change)

    async def tick(self) -> None:
        """Do whatever has fallen due, and catch up with other processes. Never raises."""

        def tick(change: Change) -> bool:
            return steps.tick(change, self.sockets.numbers(), not self.store.shared, self.bots)

        async with self.lock:
            try:
                change = await self.commit(tick)
                if not change.quiet or self.sockets.stalled:
                    self.announce(change)
                else:
                    self.set_alarm(change.room, bots_asked_at=change.now)
            except Refusal:
                pass  # The room is gone, and `commit` has closed its sockets.
            except StoreError:
                metrics.STORE_ERRORS.inc()
            except Exception:
                log.exception("a room's timer failed")

    async def close(self) -> None:
        self.alarm.stop()
        await self.store.unlisten(self.code, self)

    def on_notice(self, notice: bytes) -> None:
        self.copy.notices.append(notice)
        self.alarm.ring()

    def on_gap(self) -> None:
        self.copy.has_gap = True
        self.alarm.ring()

    async def commit(self, step: Step) -> Change:
        try:
            return await self.copy.commit(step, self.announce)
        except Refusal as refusal:
            if self.copy.room is None:
                self.sockets.close_all(NO_ROOM, refusal.code)
            raise
        except Exception as error:
            if isinstance(error, StoreError):
                self.sockets.stall()
            self.alarm.set(self.clock.now() + RETRY_SECONDS)
            raise

    def announce(
        self, change: Change, sender: Socket | None = None, ack: str | None = None
    ) -> None:
        if self.sockets.open:
            self.sockets.show(Scene(change, self.copy.version), sender, ack)
            self.bots.tell(change.room, change.events)
            self.set_alarm(change.room)

    def set_alarm(self, room: Room, bots_asked_at: float = 0) -> None:
        if not self.sockets.open:
            return
        bots_due = self.bots.due(room)
        if bots_due is not None and bots_due <= bots_asked_at:
            bots_due = None
        due = (room.due, bots_due, presence.renewal_due(room, self.venue.process))
        if soonest := min(filter(None, due), default=None):
            self.alarm.set(soonest)
