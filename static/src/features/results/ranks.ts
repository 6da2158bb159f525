/** Who won, and who stands where, once a round is over. */

import { isInStandings, kept, winsOf } from "@/features/kept";
import type { Room, Table } from "@/platform/protocol";
import { isLowBest, isToPoints, sittingOut } from "@/session/match";
import { isOnThisPhone } from "@/session/room-state";
import type { Visit } from "@/session/visit";

/**
 * `seat` is null for someone who was not dealt into this round. `total` is points in a match to
 * points, and otherwise games won, if they are known. `gain` is what this round added to it.
 */
export interface Standing {
  id: string;
  name: string;
  avatar: string;
  seat: number | null;
  total?: number;
  gain: number;
  place: number;
}

const hasGainedWin = (visit: Visit, id: string) =>
  visit.room.champions.includes(id) &&
  (!isInStandings(visit, id) || !!kept(visit)?.matchOnShow(visit));

/**
 * The ids of the champions, or of the round's winners while the match goes on. A game that was
 * ended early has none.
 */
export const winnersOf = (room: Room, table: Table) =>
  room.phase === "match_over" ? room.champions : table.winners.map((seat) => room.seats[seat]);

/** Whether somebody on this phone is among them. */
export function isWinner(visit: Visit) {
  const winners = visit.table ? winnersOf(visit.room, visit.table) : [];
  return visit.room.players.some((one) => isOnThisPhone(visit, one) && winners.includes(one.id));
}

/** Best first. Equals share a place. Those who sat this round out are placed by their totals. */
export function standings(visit: Visit, table: Table): Standing[] {
  const { room } = visit;
  const rankOf = (id: string, rank: number) => (room.champions.includes(id) ? -Infinity : rank);
  const sign = isLowBest(room) ? 1 : -1;
  const seated = table.seats.map(({ score, points = 0, worth = 0 }, seat) => {
    const id = room.seats[seat];
    const person = { id, name: room.names[seat], avatar: room.avatars[seat], seat, worth };
    if (isToPoints(room))
      return { ...person, total: score, gain: points, rank: rankOf(id, sign * score) };
    // A game of one round is decided by the hands, whatever was won before it.
    const rank = rankOf(id, table.winners.includes(seat) ? -1 : worth);
    return { ...person, total: winsOf(visit, id), gain: Number(hasGainedWin(visit, id)), rank };
  });
  const outside = { seat: null, gain: 0, worth: 0 };
  const rows = [
    ...seated,
    ...sittingOut(room).map(({ id, name, avatar, total }) => ({
      ...outside,
      id,
      name,
      avatar,
      total: Number(total),
      rank: rankOf(id, sign * Number(total)),
    })),
  ];
  const placed = rows
    .map((row) => ({ ...row, place: 1 + rows.filter(({ rank }) => rank < row.rank).length }))
    .sort((a, b) => a.place - b.place || a.worth - b.worth);
  const knockedOut = room.players
    .filter(({ id, eliminated }) => eliminated && !room.seats.includes(id))
    .map(({ id, name, avatar }) => ({ ...outside, id, name, avatar, place: rows.length + 1 }));
  return [...placed, ...knockedOut];
}
