/**
 * Shares the screen between the felt, the words and the hand. Every part of the table gets a box
 * of its own from here and from seating.js, which is why nothing can overlap.
 */

import { clamp } from "./boxes.js";
import { handHeight } from "./hand-layout.js";

/**
 * `panel` holds the hand, the curtain or the TV's scoreboard. `scale` is 1 on a 360×640 phone.
 * @typedef {import("./boxes.js").Box} Box
 * @typedef {{felt: Box, words: Box, panel: Box, border: Box, scale: number, font: number}} Layout
 * @typedef {{seats: number, cards: number, isLarge: boolean,
 *   kind: "hand" | "curtain" | "tv"}} Needs
 */

/** The menu and chat buttons, in the top corners. */
export const BAR = 44;
const BORDER = 12;
const WIDEST_FELT = 1.8;

/** @param {import("../viewport.js").Viewport} viewport */
export const scaleOf = ({ width, height }) => clamp(1, Math.min(width / 360, height / 640), 2.4);

/** @param {import("../viewport.js").Viewport} viewport */
export const isOnItsSide = ({ width, height }) => height < 500 && width > height;

/** @param {number} x @param {number} y @param {number} w @param {number} h @returns {Box} */
const box = (x, y, w, h) => ({ x, y, w, h });

/** Centred, and not so wide that the seats lose touch with the tray. @param {Box} room */
function feltIn({ x, y, w, h }) {
  const width = Math.min(w, h * WIDEST_FELT);
  return box(x + (w - width) / 2, y, width, h);
}

/** @param {import("../viewport.js").Viewport} viewport @param {Needs} needs @returns {Layout} */
export function layOut(viewport, { seats, cards, isLarge, kind }) {
  const { width, height, rem } = viewport;
  const scale = scaleOf(viewport);
  const font = Math.max(rem, 16 * scale) * (isLarge ? 1.4 : 1.06);
  const sizes = { scale, font };
  const twoLines = 2.6 * font;

  if (kind === "tv") {
    const side = width * 0.2;
    const words = box(0, height - twoLines, width - side, twoLines);
    const panel = box(width - side, BAR * scale, side, height - BAR * scale);
    return { ...sizes, felt: box(0, 0, words.w, words.y), words, panel, border: box(0, 0, 0, 0) };
  }

  if (isOnItsSide(viewport)) {
    const side = clamp(258, width * 0.4, 400);
    const x = width - side;
    const spare = height - handHeight(cards, side, 140);
    const lines = kind === "curtain" ? 0 : clamp(60, 4 * font, spare);
    return {
      ...sizes,
      felt: feltIn(box(0, 0, x - 2, height)),
      border: box(x - 2, 0, 2, height),
      words: box(x, 0, side, lines),
      panel: box(x, lines, side, height - lines),
    };
  }

  const leastFelt = seats > 6 ? 300 : 270;
  const roomyFelt = leastFelt + 45;
  if (kind === "curtain") {
    const drop = Math.min(BAR * scale + 11.5 * font, height - leastFelt - BORDER - 20);
    return {
      ...sizes,
      panel: box(0, 0, width, drop),
      border: box(0, drop, width, BORDER),
      words: box(0, drop, width, 0),
      felt: feltIn(box(0, drop + BORDER, width, height - drop - BORDER)),
    };
  }

  const usual = (isLarge ? 180 : 140) * scale;
  const wanted = handHeight(cards, width, usual);
  const border = wanted > usual || isLarge ? 2 : BORDER;
  // Where room is short, first large text gives way, then the felt, and at last the hand scrolls.
  const lines = clamp(Math.min(twoLines, 46), height - roomyFelt - border - wanted, twoLines);
  const hand = Math.min(wanted, height - leastFelt - border - lines);
  const top = height - hand - lines;
  return {
    ...sizes,
    felt: feltIn(box(0, 0, width, top - border)),
    border: box(0, top - border, width, border),
    words: box(0, top, width, lines),
    panel: box(0, height - hand, width, hand),
  };
}
