/** The player's own cards: a fan while they are few, and rows of tiles as they grow. */

import { find, h } from "../dom.js";
import { byFace, faceName } from "../faces.js";
import { redraw } from "../stage.js";
import { t } from "../words.js";
import { card } from "./card.js";

/** The least that a finger needs of a card, in CSS pixels. */
const TARGET = 41;
const SHAPE = 0.7;
/** Between rows, so that a raised card does not cover the one above. */
const GAP = 10;

/** The room that the hand may take, which follows the layouts in css/layouts.css. */
function space() {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = Math.min(innerWidth - 16, 62 * rem);
  if (innerHeight < 500 && innerWidth > innerHeight) {
    return { width, height: Math.max(2 * TARGET + 10, innerHeight * 0.27), tallest: 84 };
  }
  const height = Math.min(innerHeight * (innerWidth > innerHeight ? 0.24 : 0.315), 18 * rem);
  return { width, height, tallest: Math.min(innerHeight * 0.185, 9.5 * rem) };
}

/**
 * The largest cards that show all of the hand, or failing that the smallest.
 * @param {number} count
 */
function layOut(count) {
  const { width, height, tallest } = space();
  const mostColumns = Math.floor(width / TARGET);
  for (const rows of [1, 2]) {
    const columns = Math.ceil(count / rows);
    const span = width - (rows > 1 ? 8 : 20);
    const widest = Math.min(span - (columns - 1) * TARGET, span / (1 + (columns - 1) * 0.5));
    const tall = Math.min(tallest, height / rows - GAP, widest / SHAPE);
    const wide = tall * SHAPE;
    const across = Math.min(wide + 7, (span - wide) / Math.max(1, columns - 1));
    if (tall >= tallest * 0.7) {
      return { tile: false, rows, columns, wide, tall, across, down: tall + GAP, height };
    }
  }
  const rows = Math.ceil(count / mostColumns);
  let best = {
    tile: true,
    rows,
    columns: mostColumns,
    wide: 0,
    tall: 0,
    across: 0,
    down: 0,
    height,
  };
  for (let tried = rows; tried <= rows + 2; tried++) {
    const columns = Math.ceil(count / tried);
    const down = Math.max(TARGET + 1, Math.min(height / tried, width / columns / SHAPE, tallest));
    const across = Math.min(width / columns, Math.max(TARGET, down * 0.92));
    const fits = tried === rows || tried * down <= height;
    if (fits && across - 5 > best.wide) {
      best = { ...best, rows: tried, columns, wide: across - 5, tall: down - 5, across, down };
    }
  }
  return best;
}

/** @param {import("../visit.js").Visit} visit @param {HeldCard} held */
function tap(visit, { id }) {
  const moves = visit.movesWith(id);
  if (moves.length > 1) {
    visit.picking = visit.picking === id ? null : id;
    redraw();
  } else {
    // The server knows why a card cannot be played, so it is asked.
    visit.move(moves[0] ?? { do: "play", card: id });
  }
}

/**
 * Arrow keys walk along the hand, which is not mirrored in any language.
 * @param {KeyboardEvent} event
 */
function walk(event) {
  const from = /** @type {Element} */ (event.target);
  const to = {
    ArrowLeft: from.previousElementSibling,
    ArrowRight: from.nextElementSibling,
    Home: find(".hand button"),
    End: find(".hand button:last-child"),
  }[event.key];
  if (to instanceof HTMLElement) to.focus();
}

/** @param {import("../visit.js").Visit} visit */
export function hand(visit) {
  const cards = [...visit.me.hand].sort((a, b) => byFace(a.face, b.face) || a.id - b.id);
  if (!cards.length) return null;
  const { tile, rows, columns, wide, tall, across, down, height } = layOut(cards.length);
  const dark = visit.table?.side === "dark";
  const leaving = [...visit.sending].map((move) => move.card);
  const marked = cards.filter(({ id }) => visit.room.rules.hints && visit.movesWith(id).length);
  const buttons = cards.map((held, index) => {
    const row = Math.floor(index / columns);
    const offset = (index % columns) - (Math.min(columns, cards.length - row * columns) - 1) / 2;
    const lean = tile || rows > 1 ? 0 : offset / Math.max(3, columns / 2);
    const playable = marked.includes(held);
    const label = [
      faceName(held.face),
      held.liar && t("hand.liar"),
      playable && t("hand.playable"),
    ];
    return h(
      "button",
      {
        key: held.id,
        "aria-label": label.filter(Boolean).join(t("comma")),
        "data-card": held.id,
        "data-face": held.face,
        "data-playable": playable,
        "data-taken": held.id === visit.picking || leaving.includes(held.id),
        style: { x: `${offset * across}px`, y: `${row * down + lean * lean * 7}px`, lean },
        onclick: () => tap(visit, held),
      },
      card(held.face, { tile, dark, liar: held.liar }),
    );
  });
  return h(
    "div.hand",
    {
      role: "group",
      "aria-label": t("hand", { count: cards.length }),
      "data-tiles": tile,
      "data-choosing": marked.length > 0,
      "data-scrolls": rows * down > height + 1,
      style: { wide: `${wide}px`, tall: `${tall}px`, height: `${Math.min(rows * down, height)}px` },
      onkeydown: walk,
    },
    buttons,
  );
}
