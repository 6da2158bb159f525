/** Who won, and who stands where, once a round is over. */

import { t } from "./words.js";

/**
 * `seat` is null for someone who was knocked out of the match before this round. `total` is points
 * in a match to points, and otherwise games won. `gain` is what this round added to it.
 * @typedef {{id: string, name: string, avatar: string, seat: number | null, total: number,
 *   gain: number, place: number}} Standing
 * @typedef {import("./visit.js").Visit} Visit
 */

/** @param {Room} room */
export const isToPoints = (room) => Number(room.rules.target) > 0;

/** @param {Room} room */
export const isLowBest = (room) => isToPoints(room) && room.rules.scoring !== "winner";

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
 * Best first. Equals share a place.
 * @param {Room} room @param {Table} table @returns {Standing[]}
 */
export function standings(room, table) {
  const rows = table.seats.map(({ score, points = 0, worth = 0 }, seat) => {
    const id = room.seats[seat];
    const crown = Number(room.champions.includes(id));
    const wins = room.players.find((player) => player.id === id)?.wins ?? crown;
    const [total, gain] = isToPoints(room) ? [score, points] : [wins, crown];
    // A game of one round is decided by the hands, whatever was won before it.
    const handRank = table.winners.includes(seat) ? -1 : worth;
    const rank = isToPoints(room) ? (isLowBest(room) ? score : -score) : handRank;
    const person = { id, name: room.names[seat], avatar: room.avatars[seat], seat };
    return { ...person, total, gain, worth, rank: crown ? -Infinity : rank };
  });
  const placed = rows
    .map((row) => ({ ...row, place: 1 + rows.filter(({ rank }) => rank < row.rank).length }))
    .sort((a, b) => a.place - b.place || a.worth - b.worth);
  const knockedOut = room.players
    .filter(({ id, eliminated }) => eliminated && !room.seats.includes(id))
    .map((player) => ({ ...player, seat: null, total: 0, gain: 0, place: rows.length + 1 }));
  return [...placed, ...knockedOut];
}
