/** Being in a room: which screen its state calls for, and what a new state sets off. */

import { callAttention } from "../attention.js";
import { bdi, h, textOf } from "../dom.js";
import { byFace, colorName, readFace } from "../faces.js";
import { animate } from "../motion.js";
import { bar, leave } from "../parts/bar.js";
import { cardRow } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { seatRequest } from "../parts/people.js";
import { prompt } from "../parts/prompt.js";
import { forgetSeat, saveSeat } from "../saved.js";
import { go } from "../site.js";
import {
  closeSheet,
  hush,
  isOpen,
  openSheet,
  redraw,
  redrawIn,
  show,
  speak,
  toast,
} from "../stage.js";
import { tell } from "../telling.js";
import { Visit } from "../visit.js";
import { hasWords, t, words } from "../words.js";
import { curtain } from "./curtain.js";
import { lobby } from "./lobby.js";
import { homeButton, notice } from "./notice.js";
import { results } from "./results.js";
import { table } from "./table.js";

/** How long the last card is left on show before the results. */
const LAST_CARD_MS = 1100;

/** @type {Visit | null} */
let current = null;

export function exitRoom() {
  current?.link.close();
  current = null;
  callAttention(false, false, []);
}

/** @param {import("../saved.js").SavedSeat} seat @param {object[]} opening The first commands. */
export function enterRoom(seat, opening) {
  const visit = new Visit(
    seat,
    (events) => react(visit, events),
    () => linkChanged(visit),
  );
  current = visit;
  saveSeat(seat);
  let isReady = !opening.length;
  Promise.all(opening.map((command) => visit.link.send(command))).then(() => {
    isReady = true;
    redraw();
  });
  show(() => ending(visit) ?? (visit.room && isReady ? room(visit) : waiting(visit)));
}

/** @param {Visit} visit */
function linkChanged(visit) {
  const { status, reason } = visit.link;
  const { code } = visit.seat;

  if (
    status === "no_seat" ||
    (status === "no_room" && reason !== "room_too_new" && reason !== "room_unreadable")
  )
    forgetSeat(code);

  // A token from some earlier room with this code: the visitor is simply new here.
  if (status === "no_seat" && !visit.room) return go(code);
  if (ending(visit)) {
    callAttention(false, false, []);
    closeSheet();
  }
  redraw();
}

/** @param {Visit} visit @param {GameEvent[]} events */
function react(visit, events) {
  const { room, table, me } = visit;
  const isAsked = visit.isAsked || me.curtain !== null;
  // On a shared phone, what was read out to one person is not left for the next.
  if (me.seats && me.seat === null) hush();
  for (const event of events) speak(textOf(tell(event, room.names, room.game)));
  if (table && visit.isAsked && events.some(({ type }) => type !== "said"))
    speak(textOf(prompt(visit, table)));
  callAttention(room.phase === "playing", isAsked, events);
  if (me.seat === null) closeSheet("shown");
  if (me.curtain !== null) closeSheet("backs");
  animate(events, me.seat, redraw);
  for (const event of events) {
    if (event.type === "dealt" && !isOpen("chat")) closeSheet();
    if (event.type === "shown") showAccusedHand(visit, event);
    const isUnseated = room.phase !== "playing" || visit.playerById(event.player)?.seat === null;
    if (event.type === "said" && isUnseated && !isOpen("chat") && event.player !== me.player) {
      toast(tell(event, room.names, room.game));
    }
  }
}

/** @param {Visit} visit @param {GameEvent} event */
function showAccusedHand(visit, { target = 0, cards = [], color = "" }) {
  const isGuilty = (/** @type {string} */ face) => readFace(face).color === color;
  const blanks = { name: bdi(visit.room.names[target]), color: color && colorName(color) };
  const verdict = cards.some(isGuilty) ? "shown.guilty" : "shown.innocent";
  const look = { tile: cards.length > 12, dark: visit.table?.side === "dark" };
  openSheet(
    "shown",
    () => t(verdict),
    () => [
      h("p", null, words(`${verdict}.about`, blanks)),
      cardRow([...cards].sort(byFace), look, isGuilty),
      button("shown.done", () => closeSheet(), { kind: "gold" }),
    ],
  );
}

/** @param {Visit} visit */
function ending({ link, seat }) {
  if (link.status === "taken_over") {
    return notice(
      t("link.taken_over"),
      button("link.take_back", () => go(seat.code), { kind: "gold" }),
      homeButton("quiet"),
    );
  }
  if (link.status === "no_seat") return notice(t("link.no_seat"), homeButton());
  if (link.status !== "no_room") return null;
  return notice(
    t(hasWords(`error.${link.reason}`) ? `error.${link.reason}` : "error.room_not_found"),
    homeButton(),
  );
}

/** @param {Visit} visit */
function trouble({ link: { status, reason } }) {
  if (status === "up" || status === "connecting") return null;
  const isLimit = reason !== "store_unavailable" && hasWords(`error.${reason}`);
  return t(isLimit ? `error.${reason}` : `link.${status}`);
}

/** @param {Visit} visit */
function waiting(visit) {
  const text = trouble(visit);
  return notice(text ?? t("link.connecting"), text && homeButton("quiet"));
}

/** @param {Visit} visit */
function scene(visit) {
  if (!visit.table) return lobby(visit);
  if (visit.room.phase === "playing")
    return (visit.me.curtain === null ? table : curtain)(visit, visit.table);
  const ended = visit.log.find(({ event }) => event.type === "round_over");
  const wait = ended?.event.why === "went_out" ? ended.at + LAST_CARD_MS - performance.now() : 0;
  if (wait > 0) redrawIn(wait);
  return (wait > 0 ? table : results)(visit, visit.table);
}

/** @param {Visit} visit */
function room(visit) {
  if (visit.player?.wants)
    return notice(
      t("reclaim.waiting"),
      button("cancel", () => leave(visit), { kind: "quiet" }),
    );
  const text = trouble(visit);
  return h(
    "div.screen.room",
    {
      "data-game": visit.room.game,
      "data-side": visit.room.phase === "playing" && visit.table?.side,
    },
    bar(visit),
    h("p.banner", { role: "status" }, text),
    scene(visit),
    seatRequest(visit),
  );
}
