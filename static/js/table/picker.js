/** Choosing a colour, a claim or a player. It covers neither the hand nor the corner buttons. */

import { bdi, find, h } from "../dom.js";
import { byFace, colorName, faceName, readFace } from "../faces.js";
import { avatar } from "../parts/avatar.js";
import { card, colorMark } from "../parts/card.js";
import { iconButton } from "../parts/controls.js";
import { t } from "../words.js";
import { bestGrid, placed } from "./boxes.js";

/** @typedef {import("../visit.js").Visit} Visit */

const PADDING = 8;
const SMALLEST = 41;

/** For each kind of choice: a cell's width over its height, and its greatest width. */
const CELLS = { color: [0.86, 84], claim: [0.85, 56], target: [0.86, 84] };

/**
 * The moves to choose from now, if there is a choice, and what differs between them.
 * @param {Visit} visit @returns {{moves: Move[], kind: keyof typeof CELLS} | null}
 */
export function openChoice(visit) {
  const { picking } = visit.hand;
  const moves =
    picking === null
      ? visit.moves.filter(
          (move) =>
            move.card === undefined &&
            move.do !== "catch" &&
            (move.color ?? move.target) !== undefined,
        )
      : visit.movesWith(picking);
  if (!moves.length) return null;
  if (moves.every(({ claim }) => claim === moves[0].claim)) {
    return { moves, kind: moves[0].color ? "color" : "target" };
  }
  return { moves: moves.sort((a, b) => byFace(String(a.claim), String(b.claim))), kind: "claim" };
}

/** @param {Visit} visit @param {Move} move @param {keyof typeof CELLS} kind */
function choice(visit, move, kind) {
  const { claim = "", color = "", target = 0 } = move;
  const props = { key: `${claim} ${color} ${target}`, onclick: () => visit.move(move) };
  if (kind === "claim") {
    const label = faceName(claim) + (color && t("comma") + colorName(color));
    return h(
      "button.pick-claim",
      { ...props, "aria-label": label, "data-face": claim },
      card(claim, { tile: true, color }),
    );
  }
  if (kind === "color") {
    const count = visit.me.hand.filter(
      ({ id, face }) => id !== move.card && readFace(face).color === color,
    ).length;
    return h(
      "button.pick-color",
      { ...props, "data-color": color },
      colorMark(color),
      h("b", null, colorName(color)),
      h("small", { dir: "auto" }, t("cards", { count })),
    );
  }
  return h(
    "button.pick-player",
    { ...props, "data-target": target },
    avatar(visit.room.avatars[target]),
    h("b", null, bdi(visit.room.names[target])),
    h("small", { dir: "auto" }, t("cards", { count: visit.table?.seats[target].cards })),
  );
}

/**
 * Under the top corners' buttons, else between them, else between those of the bottom corners too.
 * @param {number} count @param {import("./seating.js").Plan} plan
 * @param {number} bar @param {number} cancelRoom
 */
function roomFor(count, { w, h, pile }, bar, cancelRoom) {
  const [under, ...between] = [
    [6, bar, pile.y - 4],
    [bar + 2, 4, pile.y - 4],
    [pile.x + pile.w + 2, 14, h - 4],
  ].map(([margin, top, bottom]) => ({
    w: w - 2 * (margin + PADDING),
    h: bottom - top - 2 * PADDING - cancelRoom,
    bottom,
  }));
  const rooms = under.bottom - bar < 170 ? between : [under, ...between];
  const fits = (/** @type {typeof under} */ room) =>
    Math.floor(room.w / SMALLEST) * Math.floor(room.h / SMALLEST) >= count;
  return rooms.find(fits) ?? rooms[0];
}

/**
 * @param {Visit} visit @param {Table} table @param {import("./seating.js").Plan} plan
 * @param {number} scale @param {number} bar
 */
export function picker(visit, table, plan, scale, bar) {
  const open = openChoice(visit);
  if (!open) return null;
  const { moves, kind } = open;
  const { picking } = visit.hand;
  const cancelRoom = picking === null ? 0 : 22;
  const room = roomFor(moves.length, plan, bar, cancelRoom);
  const [shape, widest] = CELLS[kind];
  const best = bestGrid(moves.length, room.w, room.h, shape);
  const inOneRow = kind !== "claim" && room.w / moves.length >= 68 * scale;
  const cell = inOneRow
    ? Math.min(widest * scale, room.w / moves.length, room.h * shape)
    : Math.max(SMALLEST, Math.min(widest * scale, best.cell));
  const rows = Math.ceil(moves.length / Math.floor(room.w / cell + 0.01));
  const columns = Math.ceil(moves.length / rows);
  const tall = Math.max(SMALLEST, Math.min(cell / shape, room.h / rows));
  const w = columns * cell + 2 * PADDING;
  const high = Math.min(rows * tall, room.h) + 2 * PADDING + cancelRoom;
  const cancel = () => {
    find(`[data-card="${picking}"]`)?.focus();
    visit.pick(null);
  };
  return h(
    "div.picker.box",
    {
      key: `${picking} ${table.step}`,
      role: "group",
      "data-kind": kind,
      "aria-labelledby": "prompt",
      style: {
        ...placed({ x: (plan.w - w) / 2, y: room.bottom - high, w, h: high }, { cell, tall }),
        columns,
      },
      mount: () => find(".picks button")?.focus({ preventScroll: true }),
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && cancel(),
    },
    h(
      "div.picks",
      null,
      moves.map((move) => choice(visit, move, kind)),
    ),
    picking !== null && iconButton("cancel", "close", cancel),
  );
}
