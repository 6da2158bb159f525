/** Stopping the table, and keeping it from waiting for those who are away. */

import { bdi } from "../dom.js";
import { hasMatch, mayMoveOn, nextPlayers } from "../roles.js";
import { closeSheet } from "../stage.js";
import { allOf, dayOf, t, words } from "../words.js";
import { button } from "./controls.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {Visit} visit @param {string} kind */
export function pauseButton(visit, kind) {
  const pause = () => {
    closeSheet();
    visit.command("pause", { paused: true });
  };
  const isOffered = visit.isHost && hasMatch(visit.room) && !visit.room.paused;
  return isOffered && button("pause", pause, { kind, icon: "pause" });
}

/** Until when an unfinished match is kept, if everybody goes now. @param {Room} room */
export function matchWaits(room) {
  if (!hasMatch(room) || room.title || !room.lasts) return null;
  const day = dayOf(Date.now() + room.lasts * 1000, { weekday: "long", month: "long" });
  return t("room.waits", { day });
}

/**
 * Deals without those who are away. They lose nothing, so it asks no question.
 * @param {Visit} visit @param {string} [label] For a place that names them already.
 */
export function leaveOutButton(visit, label) {
  const next = nextPlayers(visit.room);
  const away = visit.room.players.filter(({ id, online }) => !online && next.includes(id));
  const leaveOut = () => away.map(({ id }) => visit.command("leave_out", { player: id }));
  const names = allOf(away.map(({ name }) => bdi(name)));
  return (
    mayMoveOn(visit) &&
    away.length > 0 &&
    button("people.leave_out", leaveOut, {
      kind: "cream.leave-out",
      icon: label ? undefined : "moon",
      label: label ?? words("people.leave_out", { names }),
    })
  );
}

/** Whether a bot could be told to play for this person now. @param {Visit} visit @param {Player} player */
export function mayStandIn(visit, player) {
  const { room, table } = visit;
  if (room.phase !== "playing" || player.seat === null || player.bot || player.stand_in)
    return false;
  if (!table?.waiting.includes(player.seat) || room.paused) return visit.isHost && !player.online;
  const isIdle = !!room.overdue && !visit.isOnThisPhone(player);
  return mayMoveOn(visit) && (!player.online || isIdle);
}

/** For somebody whom the table waits for in vain. @param {Visit} visit */
export function standInButton(visit) {
  const player = visit.table?.waiting
    .map((seat) => visit.playerAt(seat))
    .find((one) => one && mayStandIn(visit, one));
  return (
    player &&
    button("people.stand_in", () => visit.command("stand_in", { player: player.id }), {
      kind: "cream",
      icon: "bot",
      label: words("people.stand_in", { name: bdi(player.name) }),
      "data-fit": true,
    })
  );
}
