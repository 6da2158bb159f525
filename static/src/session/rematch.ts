/** A room of the ladder, whose games count towards this browser's record. */

import { save, saved } from "@/platform/saved";
import { recordAgainst } from "./ladder";
import { playerAt } from "./room-state";
import type { Visit } from "./visit";

/** The level of the ladder's rival, while it is the only one at the table. */
export function rivalOf(visit: Visit) {
  const { seat, me, table } = visit;
  const isDuel = table?.seats.length === 2 && me.seat !== null && !me.seats;
  return isDuel && playerAt(visit, 1 - Number(me.seat))?.bot === seat.rival && seat.rival;
}

/** Each finished game counts once. One that was ended early is not won. */
export function countGame(visit: Visit) {
  const { seat, room, table, me } = visit;
  const level = rivalOf(visit);
  if (!level || room.phase !== "match_over" || seat.counted === table?.round) return;
  const { played, won } = recordAgainst(level);
  const record = { played: played + 1, won: won + Number(room.champions.includes(me.player)) };
  save({ ladder: { ...saved().ladder, [level]: record } });
  visit.saveSeat({ counted: table?.round });
}
