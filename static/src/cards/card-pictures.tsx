/** What a round shows beside its cards: a claim, a colour, and cards in a row. */

import { h } from "@/platform/dom";
import { use } from "@/ui/icons";
import { at, card, frame, type Look, sign } from "./card";
import { faceName } from "./card-names";
import { DARK, readFace } from "./faces";

/** A card lying face down, with what its player says it is. */
export const claimedCard = (face: string, color?: string | null) =>
  frame(
    { "data-style": "claim", "data-color": color ?? readFace(face).color },
    use("mask", at(17, 4, 1.5)),
    <g class="tinted" {...at(35, 65, 2.2)}>
      {use(color ?? (face.startsWith("wild") ? "yellow" : readFace(face).color))}
    </g>,
    <g class="on-claim" {...at(35, 65, 1.35)}>
      {sign(readFace(face).kind)}
    </g>,
  );

/** A card of a colour, with no number: some such card, or crossed out, none. */
export const colorCard = (color: string, isCrossed: boolean) =>
  frame(
    { "data-color": color, "data-style": DARK.includes(color) && "dark" },
    <g class="ornament" {...at(35, 50, 2.8)}>
      {use(color)}
    </g>,
    use(color, { class: "medallion", ...at(35, 50, 2.2) }),
    isCrossed && <path class="crossing" d="m12 18 46 64m0-64L12 82" />,
  );

/** A colour's shape. */
export const colorMark = (color: string) => (
  <svg class="mark tinted" viewBox="-13 -14 26 27" data-color={color} aria-hidden="true">
    {use(color)}
  </svg>
);

/** Small cards in a row, each with its name for a screen reader. */
export const cardRow = (
  faces: readonly string[],
  look?: Look,
  isMarked?: (face: string) => boolean,
) => (
  <span class="card-row">
    {faces.map((face) => (
      <span role="img" aria-label={faceName(face)} data-face={face} data-marked={isMarked?.(face)}>
        {card(face, { tile: true, ...look })}
      </span>
    ))}
  </span>
);
