/** Being in a room: which screen its state calls for. */

import { callAttention } from "../attention.js";
import { h } from "../dom.js";
import { carpetOf } from "../games/index.js";
import { noteControls } from "../gestures.js";
import { ifLoaded } from "../lazy.js";
import { bar } from "../parts/bar.js";
import { kept } from "../parts/keeping.js";
import { preferences } from "../preferences.js";
import { Reactions } from "../reactions.js";
import { go } from "../site.js";
import { countGame } from "../solo/rematch.js";
import { closeSheet, redraw, show } from "../stage.js";
import { banner, linkTrouble } from "../table/news.js";
import { table } from "../table/table.js";
import { noteMissing, passOverSeat, saveSeat, unlistSeat } from "../tickets.js";
import { onViewportChange } from "../viewport.js";
import { Visit } from "../visit.js";
import { hasWords, t } from "../words.js";
import { awaitTable, ending, isMissing } from "./ending.js";
import { lobby } from "./lobby.js";
import { homeButton, notice } from "./notice.js";

export { finishLeaving } from "../parts/leaving.js";

/** @type {Visit | null} */
let current = null;

onViewportChange(redraw);

export function exitRoom() {
  current?.link.close();
  current?.moments.drop(() => true);
  if (current) kept(current)?.exit();
  current = null;
  callAttention(false, false);
}

/** @param {import("../saved.js").SavedSeat} seat @param {Command[]} opening The first commands. */
export function enterRoom(seat, opening) {
  const reactions = new Reactions();
  let wasAsking = false;
  /** @type {Visit} */
  const visit = new Visit(seat, {
    onState(state) {
      // Only a new socket is told what has happened so far.
      if (wasAsking && visit.player && !visit.player.wants) return go(seat.code);
      wasAsking = !!visit.player?.wants;
      noteSeat(visit);
      countGame(visit);
      reactions.to(visit, state);
    },
    onStatus: () => linkChanged(visit),
    onMoment() {
      // The results come by themselves, and their buttons lie where the hand was.
      if (!isAtTable(visit)) noteControls();
      redraw();
    },
  });
  current = visit;
  saveSeat(seat);
  let isReady = !opening.length;
  Promise.all(opening.map(({ type, ...fields }) => visit.command(type, fields))).then(() => {
    isReady = true;
    redraw();
  });
  show(() => ending(visit) ?? (visit.room && isReady ? room(visit) : waiting(visit)));
}

/** The room has taken the token. @param {Visit} visit */
function noteSeat({ seat, room }) {
  const title = room.title ?? seat.title;
  if (!seat.removed && !seat.carried && seat.title === title) return;
  saveSeat(Object.assign(seat, { title, removed: false, carried: false }));
}

/** @param {Visit} visit */
function linkChanged(visit) {
  const { status, reason } = visit.link;
  const { code, token, removed } = visit.seat;
  // Somebody who has left a kept table for today keeps their seat.
  if (status === "no_seat" && !reason && visit.room?.title) return go();
  if (status === "no_seat") {
    unlistSeat(token);
    // Each visit of a removed browser asks the room whether it is still out.
    if (reason !== "removed") passOverSeat(token);
    const isNews = reason === "removed" || (hasWords(`exit.${reason}`) && !removed);
    if (!visit.room && !isNews) return go(code);
  }
  if (isMissing(visit)) {
    noteMissing(visit.seat);
    if (visit.seat.title) awaitTable(visit.seat, () => visit === current);
  }
  if (ending(visit)) {
    callAttention(false, false);
    closeSheet();
  }
  redraw();
}

/** @param {Visit} visit */
function waiting(visit) {
  const text = linkTrouble(visit);
  return notice(text ?? t("link.connecting"), text && homeButton("quiet"));
}

/** The table stays until the round's last moment has played. @param {Visit} visit */
const isAtTable = ({ room, moments }) => room.phase === "playing" || !!moments.current;

/** Time to fetch the results' bundle. @param {Visit} visit @param {Table} table */
const mayEndSoon = ({ room }, { seats }) =>
  room.phase !== "playing" || seats.some(({ cards }) => cards <= 3);

/** @param {Visit} visit */
function screenOf(visit) {
  const pause = visit.room.paused && ifLoaded("breaks")?.pause(visit);
  if (pause) return [h("header", null, bar(visit)), pause, banner(visit)];
  const bundle = visit.table && mayEndSoon(visit, visit.table) ? ifLoaded("results") : null;
  if (visit.table && (isAtTable(visit) || !bundle)) return table(visit, visit.table);
  return [
    h("header", null, bar(visit)),
    visit.table ? bundle?.results(visit, visit.table) : lobby(visit),
    banner(visit),
  ];
}

/** @param {Visit} visit */
function room(visit) {
  if (visit.player?.wants)
    return ifLoaded("breaks")?.askerScreen(visit, visit.player) ?? waiting(visit);
  if (visit.player) kept(visit)?.follow(visit);
  const side = isAtTable(visit) ? visit.table?.side : undefined;
  return h(
    "div.screen.room",
    {
      style: carpetOf(visit.room.game, side),
      "data-game": visit.room.game,
      "data-side": side,
      "data-large": preferences().large,
    },
    screenOf(visit),
    visit.room.players.some(({ wants }) => wants) && ifLoaded("breaks")?.seatRequests(visit),
  );
}
