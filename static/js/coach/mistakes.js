/** One mistake of a review: the card on the pile, the move made, the better move, and why. */

import { h, icon } from "../dom.js";
import { colorName, DARK, faceName, readFace } from "../faces.js";
import { card, cardBack, colorCard, colorMark } from "../parts/card.js";
import { percent, t, words } from "../words.js";
import { reasonInWords, wordingOf } from "./reasons.js";

/** @typedef {{seat: number, do: string, face?: string, color?: string, claim?: string}} Line */

/**
 * A move in a record's notation. A Flip card may be named by both its sides.
 * @param {string} text @returns {Line}
 */
export function readLine(text, isDark = false) {
  const [seat, verb, ...rest] = text.split(" ");
  const sides = rest.find((part) => !part.includes("="))?.split("/");
  const fields = rest.filter((part) => part.includes("=")).map((part) => part.split("="));
  const face = isDark ? sides?.pop() : sides?.[0];
  return { ...Object.fromEntries(fields), seat: Number(seat), do: verb, face };
}

/**
 * The colour is left to the picture, unless both moves play the same card.
 * @param {"did" | "better"} part @param {Line} line @param {Line} other
 */
const inWords = (part, line, other) =>
  words(`review.${part}.${wordingOf(line.face === other.face ? line : { ...line, color: null })}`, {
    face: line.face && faceName(line.face),
    claim: line.claim && faceName(line.claim),
    color: line.color && colorName(line.color),
  });

/** A wild shows the colour that was named, and a Jack has the suit beside it. @param {string} face @param {boolean} dark @param {string | null} [color] */
function cardWithColor(face, dark, color) {
  const own = readFace(face).color;
  if (own === "wild") return card(face, { dark, color });
  return [card(face), !!color && color !== own && h("span.deed", null, colorMark(color))];
}

/** @param {Line} line @param {boolean} dark */
function pictureOf({ do: verb, face, color }, dark) {
  if (face) return cardWithColor(face, dark, color);
  if (color) return colorCard(color, false);
  if (verb === "draw") return [cardBack(), h("span.deed", null, icon("plus"))];
  return h("span.card.no-card", null, icon(verb === "pass" ? "pass" : "doubt"));
}

/**
 * @param {Mistake} mistake @param {string[]} names By seat.
 * @param {boolean} hasChances Whether the chance of winning can be trusted under these rules.
 */
export function mistakeInPictures(mistake, names, hasChances) {
  const { top, color } = mistake;
  const dark = DARK.includes(color ?? readFace(top).color) || DARK.includes(readFace(top).color);
  const [played, better] = [mistake.played, mistake.better].map((text) => readLine(text, dark));
  /** @param {string} name @param {import("../dom.js").Content} picture @param {number} [chance] */
  const column = (name, picture, chance) =>
    h(
      "li",
      { "data-part": name },
      h("span", null, t(`review.${name}`)),
      h(
        "span.picture",
        name === "top" ? { role: "img", "aria-label": faceName(top) } : {},
        picture,
      ),
      hasChances &&
        chance !== undefined &&
        h("b", null, percent(chance), h("span.unseen", null, " ", t("review.chance"))),
    );
  return [
    h(
      "p.headline",
      null,
      h("span", null, inWords("did", played, better)),
      " ",
      inWords("better", better, played),
    ),
    h(
      "ul.compared",
      null,
      column("top", cardWithColor(top, dark, color)),
      column("played", pictureOf(played, dark), mistake.played_chance),
      column("better", pictureOf(better, dark), mistake.better_chance),
    ),
    h("p.reason", null, reasonInWords(mistake, names, top)),
  ];
}
