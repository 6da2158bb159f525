/** The buttons with which the host stops the table, or keeps it from waiting. */

import { bdi } from "../dom.js";
import { hasMatch, mayMoveOn } from "../roles.js";
import { closeSheet } from "../stage.js";
import { words } from "../words.js";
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
