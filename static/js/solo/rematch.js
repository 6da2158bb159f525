/** A room of the ladder: counting its rounds, and what its results offer. */

import { openBundle } from "../open.js";
import { button } from "../parts/controls.js";
import { save, saved } from "../saved.js";
import { saveSeat } from "../tickets.js";
import { t } from "../words.js";
import { nextRival, RIVALS, recordAgainst, rungsClimbed } from "./rungs.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** The level of the ladder's rival, while it is the only one at the table. @param {Visit} visit */
function rivalOf(visit) {
  const { seat, me, table } = visit;
  const isDuel = table?.seats.length === 2 && me.seat !== null && !me.seats;
  return isDuel && visit.playerAt(1 - Number(me.seat))?.bot === seat.rival && seat.rival;
}

/** Each finished game counts once. One that was ended early is not won. @param {Visit} visit */
export function countGame(visit) {
  const { seat, room, table, me } = visit;
  const level = rivalOf(visit);
  if (!level || room.phase !== "match_over" || seat.counted === table?.round) return;
  const { played, won } = recordAgainst(level);
  const record = { played: played + 1, won: won + Number(room.champions.includes(me.player)) };
  save({ ladder: { ...saved().ladder, [level]: record } });
  seat.counted = table?.round;
  saveSeat(seat);
}

/**
 * What the results show after a game of the ladder: a remark, and the way back to the ladder.
 * @param {Visit} visit
 */
export function ladderResults(visit) {
  const level = rivalOf(visit);
  if (!level || visit.room.phase !== "match_over") return null;
  const hasWon = visit.room.champions.includes(visit.me.player);
  const movesUp = hasWon && nextRival().level !== level;
  const open = () => openBundle("ladder", visit);
  return {
    movesUp,
    remark: hasWon && t("results.climbed", { count: rungsClimbed(), all: RIVALS.length }),
    button: movesUp
      ? button("results.next_rival", open, { kind: "gold.main", icon: "star", "data-focus": true })
      : button("home.ladder", open, { icon: "star" }),
  };
}
