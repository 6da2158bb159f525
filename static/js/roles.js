/** What to offer this phone. The server decides who may do what, and refuses the rest. */

/** @typedef {import("./visit.js").Visit} Visit */

/** @param {Room} room */
export const hasMatch = ({ phase }) => phase === "playing" || phase === "round_over";

/** @param {Visit} visit */
export const isOwner = ({ room, me }) => room.owner === me.player;

/** Whether nobody on this phone plays. @param {Visit} visit */
export const isWatching = (visit) =>
  visit.room.players.every((one) => one.watch || !visit.isOnThisPhone(one));

/** Whether somebody on this phone plays, and in a match, was dealt into it. @param {Visit} visit */
const isAtTheTable = (visit) =>
  visit.room.players.some(
    (one) =>
      visit.isOnThisPhone(one) &&
      !one.watch &&
      (!hasMatch(visit.room) || one.seat !== null || one.eliminated),
  );

/** Whether it may deal, end a pause, or let a bot play for somebody. @param {Visit} visit */
export const mayMoveOn = (visit) => visit.isHost || (!!visit.room.overdue && isAtTheTable(visit));

/** Those who will be dealt in next. @param {Room} room */
export const nextPlayers = (room) => (room.lineup ?? []).flat();

/** Whether the next deal lacks a player. @param {Room} room */
export function isShort(room) {
  const count = nextPlayers(room).length;
  return room.rules.teams ? count < 4 || count % 2 > 0 : count < 2;
}

/** The number of a player's team in the next round, if they have a partner. @param {Room} room @param {string} id */
export const teamOf = (room, id) =>
  1 + (room.lineup ?? []).findIndex((team) => team.length > 1 && team.includes(id));
