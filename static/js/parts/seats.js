/** The players around the table. Rising seat numbers run clockwise, in every language. */

import { bdi, h, icon, textOf } from "../dom.js";
import { byFace, readFace } from "../faces.js";
import { openSheet, redrawIn } from "../stage.js";
import { callOf } from "../telling.js";
import { number, t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { cardRow, colorMark } from "./card.js";

/** @typedef {import("../visit.js").Visit} Visit */

const CATCH_DELAY_MS = 1000;
const BUBBLE_MS = 1500;
const SPEECH_MS = 4000;

/**
 * Where the seats go on an upright phone: one row, or a horseshoe of two on a grid of ten columns.
 * A wide screen puts them on an ellipse instead.
 * @param {number} index
 * @param {number} count
 * @param {boolean} hasGap The viewer sits at the bottom.
 */
function place(index, count, hasGap) {
  const side = count <= 5 ? 0 : count <= 7 ? 1 : 2;
  const top = count - 2 * side;
  const columns = Math.max(5, top) * 2;
  let [row, column] = [1, columns / 2 - top + 2 * (index - side) + 1];
  if (index < side) [row, column] = [2, 2 * (side - index) - 1];
  if (index >= side + top) [row, column] = [2, columns - 1 - 2 * (index - side - top)];
  if (hasGap) {
    // Evenly from left to right along the far edge, so that a low window cannot crowd them.
    const x = (2 * index + 1 - count) / Math.max(count - 1, count / 2 + 1);
    return { row, column, x, y: -Math.sqrt(1 - x * x) };
  }
  const angle = (2 * Math.PI * (index + 0.5)) / count;
  return { row, column, x: -Math.sin(angle), y: Math.cos(angle) };
}

/**
 * A ring that empties as the decision's time runs out.
 * @param {Visit} visit
 * @param {Table} table
 */
export function clockRing(visit, { step, ms_left, ms_total }) {
  const total = ms_left === null ? 0 : (ms_total ?? ms_left);
  const mount = (/** @type {SVGElement} */ ring) => {
    if (!total) return;
    const delay = Number(ms_left) - total - (performance.now() - visit.heardAt);
    const frames = {
      strokeDashoffset: [0, 1],
      stroke: ["#ffc933", "#ffc933", "#ffc933", "#ff5a4d", "#ff5a4d"],
    };
    // In steps, so that a cheap phone need not paint sixty times a second.
    ring.animate(frames, { duration: total, delay, easing: "steps(90)", fill: "both" });
  };
  const deadline = total && Math.round((visit.heardAt + Number(ms_left)) / 2000);
  return h(
    "svg.ring",
    { key: `${step} ${deadline}`, viewBox: "0 0 40 40", "aria-hidden": true },
    h("circle", { cx: 20, cy: 20, r: 18.4, pathLength: 1, mount }),
  );
}

/**
 * What an event pops up over the seat that it befell.
 * @param {GameEvent} event
 * @param {string} game
 */
function exclamation({ type, count = 0, why, color }, game) {
  if (type === "drew")
    return (
      count > 0 && (count > 1 || why !== "turn") && h("bdo", { dir: "ltr" }, `+${number(count)}`)
    );
  if (type === "uno") return bdi(callOf(game));
  if (type === "color" && color) return colorMark(color);
  if (type === "challenged") return bdi(t(game === "liars" ? "move.liar" : "move.challenge"));
  const picture = { skipped: "skip", reversed: "reverse", believed: "check", offered: "check" }[
    type
  ];
  return picture && icon(picture);
}

/** @param {Visit} visit @param {number} seat */
function bubble(visit, seat) {
  const now = performance.now();
  const player = visit.playerAt(seat)?.id;
  const said = visit.chat
    .filter(({ event, at }) => event.player === player && now - at < SPEECH_MS)
    .pop();
  const done = visit.log
    .filter(
      ({ event, at }) =>
        event.seat === seat && now - at < BUBBLE_MS && exclamation(event, visit.room.game),
    )
    .pop();
  const shown = done ?? said;
  if (!shown) return null;
  const { key, at, event } = shown;
  redrawIn(at + (done ? BUBBLE_MS : SPEECH_MS) - now);
  const kind = done ? "deed" : event.reaction ? "reaction" : "speech";
  const content = done
    ? exclamation(event, visit.room.game)
    : bdi(event.reaction ?? event.text ?? "");
  return h(`span.bubble.${kind}`, { key, "aria-hidden": true }, content);
}

/**
 * It comes late, so that hammering the spot wins nothing.
 * @param {Visit} visit
 * @param {number} seat
 */
export function catchButton(visit, seat) {
  const move = visit.movesTo("catch").find(({ target }) => target === seat);
  if (!move) return null;
  const wait = Number(visit.exposed.get(seat)) + CATCH_DELAY_MS - performance.now();
  if (wait > 0) redrawIn(wait);
  return (
    wait <= 0 &&
    h(
      "button.catch",
      { dir: "auto", "data-do": "move.catch", onclick: () => visit.move(move) },
      t("move.catch"),
      h("span.unseen", null, " ", bdi(visit.room.names[seat])),
    )
  );
}

/** @param {Visit} visit @param {number} seat @param {string[]} backs */
function backsStrip(visit, seat, backs) {
  const title = () => words("seat.backs", { name: bdi(visit.room.names[seat]) });
  const larger = () =>
    cardRow([...(visit.table?.seats[seat]?.backs ?? [])].sort(byFace), {
      tile: false,
      dark: visit.table?.side === "light",
    });
  return h(
    "button.backs",
    { "aria-label": textOf(title()), onclick: () => openSheet("backs", title, larger) },
    [...backs].sort(byFace).map((face) => h("i", { "data-color": readFace(face).color })),
  );
}

/** Whether a bot plays this seat, or nobody does. @param {Player | undefined} player */
export function presence(player) {
  if (!player || player.left) return { picture: "door", word: "seat.left" };
  if (player.bot) return { picture: "bot", word: "seat.bot" };
  if (player.stand_in) return { picture: "bot", word: "seat.stand_in" };
  return player.online ? null : { picture: "moon", word: "seat.away" };
}

/** @param {Visit} visit @param {Table} table @param {number} seat @param {object} [style] */
export function seatAt(visit, table, seat, style) {
  const { cards, uno, out, backs } = table.seats[seat];
  const name = visit.room.names[seat];
  const isAsked = table.waiting.includes(seat);
  const mark = presence(visit.playerAt(seat));
  const half = table.seats.length / 2;
  const team = visit.room.rules.teams && (seat % half) + 1;
  const facts = [
    out ? t("seat.out") : t("cards", { count: cards }),
    team && t("seat.team", { team: Number(team) }),
    mark && t(mark.word),
    isAsked && t("seat.asked"),
  ];
  return h(
    seat === visit.me.seat ? "div.seat.mine" : "li.seat",
    {
      key: seat,
      style,
      "data-seat": seat,
      "data-asked": isAsked,
      "data-out": out,
      "data-away": mark?.word === "seat.away",
    },
    h(
      "span.portrait",
      { "aria-hidden": true },
      avatar(name),
      isAsked && clockRing(visit, table),
      h("span.count", null, out ? icon("close") : number(cards)),
      mark && h("span.presence", null, icon(mark.picture)),
      !!team && h("span.team", { style: { hue: Number(team) * 72 } }, number(Number(team))),
    ),
    h(
      "span.nameplate",
      null,
      bdi(name),
      uno && h("span.badge", null, callOf(visit.room.game).replace("!", "")),
    ),
    h("span.unseen", null, words("seat.facts", { facts: facts.filter(Boolean).join(t("comma")) })),
    !!backs?.length && backsStrip(visit, seat, backs),
    catchButton(visit, seat),
    bubble(visit, seat),
  );
}

/**
 * Everyone but the viewer, starting at the viewer's left.
 * @param {Visit} visit
 * @param {Table} table
 */
export function seats(visit, table) {
  const mine = visit.me.seat;
  const all = table.seats.length;
  const count = mine === null ? all : all - 1;
  const items = Array.from({ length: count }, (_, index) =>
    seatAt(visit, table, ((mine ?? -1) + 1 + index) % all, place(index, count, mine !== null)),
  );
  return h(
    "ul.seats",
    { "aria-label": t("people"), "data-count": count, "data-crowded": count > 5 },
    items,
  );
}
