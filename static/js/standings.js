/** Who won, and who stands where, once a round is over. */

import { kept } from "./parts/keeping.js";
import { t } from "./words.js";

/**
 * `seat` is null for someone who was not dealt into this round. `total` is points in a match to
 * points, and otherwise games won, if they are known. `gain` is what this round added to it.
 * @typedef {{id: string, name: string, avatar: string, seat: number | null, total?: number,
 *   gain: number, place: number}} Standing
 * @typedef {import("./visit.js").Visit} Visit
 */

/** @param {Room} room */
export const isToPoints = (room) => Number(room.rules.target) > 0;

/** @param {Room} room */
export const isLowBest = (room) => isToPoints(room) && room.rules.scoring !== "winner";

/** Those who are in the match, but not in this round. @param {Room} room */
export const sittingOut = (room) =>
  room.players.filter((one) => isToPoints(room) && one.total !== undefined && !one.eliminated);

/** A kept table's standings count its people's wins. @param {Visit} visit @param {string} id */
const isInStandings = (visit, id) => !!visit.room.title && !visit.playerById(id)?.bot;

/** The one number of games won that is shown for a player. @param {Visit} visit @param {string} id */
export const winsOf = (visit, id) =>
  isInStandings(visit, id) ? kept(visit)?.winsOf(visit, id) : visit.playerById(id)?.wins;

/** @param {Visit} visit @param {string} id */
const hasGainedWin = (visit, id) =>
  visit.room.champions.includes(id) &&
  (!isInStandings(visit, id) || !!kept(visit)?.matchOnShow(visit));

/** @param {Room} room */
export const winsHeading = ({ title }) => t(title ? "results.goal.year" : "results.goal");

/** For a list of all the room's rounds. @param {Room} room @param {number} round */
export const roundName = (room, round) =>
  roundInMatch(room, round) > 0
    ? t("table.round", { round: roundInMatch(room, round) })
    : t("table.earlier_round", { round });

/** Rounds are numbered through a room, and shown by their place in the match. @param {Room} room @param {number} round */
export const roundInMatch = (room, round) => round - (room.earlier_rounds ?? 0);

/**
 * The ids of the champions, or of the round's winners while the match goes on. A game that was
 * ended early has none.
 * @param {Room} room @param {Table} table
 */
export const winnersOf = (room, table) =>
  room.phase === "match_over" ? room.champions : table.winners.map((seat) => room.seats[seat]);

/** Whether somebody on this phone is among them. @param {Visit} visit */
export function isWinner(visit) {
  const winners = visit.table ? winnersOf(visit.room, visit.table) : [];
  return visit.room.players.some((one) => visit.isOnThisPhone(one) && winners.includes(one.id));
}

/**
 * Best first. Equals share a place. Those who sat this round out are placed by their totals.
 * @param {Visit} visit @param {Table} table @returns {Standing[]}
 */
export function standings(visit, table) {
  const { room } = visit;
  const rankOf = (/** @type {string} */ id, /** @type {number} */ rank) =>
    room.champions.includes(id) ? -Infinity : rank;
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
