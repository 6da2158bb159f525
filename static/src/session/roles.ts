/** What to offer this phone. The server decides who may do what, and refuses the rest. */

import type { Room } from "@/platform/protocol";
import { isOnThisPhone, type RoomState } from "./room-state";
import type { Visit } from "./visit";

export const hasMatch = ({ phase }: Room) => phase === "playing" || phase === "round_over";

/** The owner's first tap makes them the host again, so they are offered all that a host is. */
export const isHost = ({ room, me }: RoomState) => [room.host, room.owner].includes(me.player);

export const isOwner = ({ room, me }: RoomState) => room.owner === me.player;

/** Whether nobody on this phone plays. */
export const isWatching = (state: RoomState) =>
  state.room.players.every((one) => one.watch || !isOnThisPhone(state, one));

/** Whether somebody on this phone plays, and in a match, was dealt into it. */
const isAtTheTable = (state: RoomState) =>
  state.room.players.some(
    (one) =>
      isOnThisPhone(state, one) &&
      !one.watch &&
      (!hasMatch(state.room) || one.seat !== null || one.eliminated),
  );

/** Whether it may deal, end a pause, or let a bot play for somebody. */
export const mayMoveOn = (state: RoomState) =>
  isHost(state) || (!!state.room.overdue && isAtTheTable(state));

/** Those who will be dealt in next. */
export const nextPlayers = (room: Room) => (room.lineup ?? []).flat();

/** Whether the next deal lacks a player. */
export function isShort(room: Room) {
  const count = nextPlayers(room).length;
  return room.rules.teams ? count < 4 || count % 2 > 0 : count < 2;
}

/** The number of a player's team in the next round, if they have a partner. */
export const teamOf = (room: Room, id: string) =>
  1 + (room.lineup ?? []).findIndex((team) => team.length > 1 && team.includes(id));

/** A game against bots, with nobody to invite or to talk to. */
export function isSolo({ room, seat, me }: Visit) {
  const isAlone = room.players.every(({ id, bot }) => bot || id === me.player);
  return isAlone && !seat.tv && (!!seat.solo || room.phase !== "lobby");
}
