/** Reading a card's face, such as `red-7`, `wild-draw4` or `spades-q`. */

import type { Color } from "@/platform/protocol";

export const LIGHT = ["red", "yellow", "green", "blue"];
export const DARK = ["pink", "teal", "orange", "purple"];
export const SUITS = ["hearts", "clubs", "diamonds", "spades"];

const COLOR_ORDER = [...LIGHT, ...DARK, ...SUITS, "wild"];
const COURT_ORDER = ["j", "q", "k", "a"];

/** A plain wild has no kind. A record stars its liar cards. */
export function readFace(face: string) {
  const [color, kind = ""] = face.replace("*", "").split("-");
  return { color: color as Color | "wild", kind, liar: face.endsWith("*") };
}

/** By colour, then numbers before the rest. */
export function byFace(one: string, other: string) {
  const [a, b] = [readFace(one), readFace(other)];
  return (
    COLOR_ORDER.indexOf(a.color) - COLOR_ORDER.indexOf(b.color) ||
    COURT_ORDER.indexOf(a.kind) - COURT_ORDER.indexOf(b.kind) ||
    a.kind.localeCompare(b.kind, "en", { numeric: true })
  );
}
