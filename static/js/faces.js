/** Reading a card's face, such as `red-7`, `wild-draw4` or `spades-q`. */

import { digits, hasWords, t } from "./words.js";

export const LIGHT = ["red", "yellow", "green", "blue"];
export const DARK = ["pink", "teal", "orange", "purple"];
export const SUITS = ["hearts", "clubs", "diamonds", "spades"];

const COLOR_ORDER = [...LIGHT, ...DARK, ...SUITS, "wild"];
const COURT_ORDER = ["j", "q", "k", "a"];

/** A plain wild has no kind. A record stars its liar cards. @param {string} face */
export function readFace(face) {
  const [color, kind = ""] = face.replace("*", "").split("-");
  return { color, kind, liar: face.endsWith("*") };
}

/** @param {string} color */
export const colorName = (color) => t(`color.${color}`);

/** @param {string} kind */
export const kindName = (kind) => (hasWords(`kind.${kind}`) ? t(`kind.${kind}`) : digits(kind));

/** @param {string} face */
export function faceName(face) {
  const { color, kind } = readFace(face);
  if (color === "wild") return t(kind ? `wild.${kind}` : "wild");
  const pattern = SUITS.includes(color) ? "face.suited" : "face.colored";
  return t(pattern, { color: colorName(color), kind: kindName(kind) });
}

/** By colour, then numbers before the rest. @param {string} one @param {string} other */
export function byFace(one, other) {
  const [a, b] = [readFace(one), readFace(other)];
  return (
    COLOR_ORDER.indexOf(a.color) - COLOR_ORDER.indexOf(b.color) ||
    COURT_ORDER.indexOf(a.kind) - COURT_ORDER.indexOf(b.kind) ||
    a.kind.localeCompare(b.kind, "en", { numeric: true })
  );
}
