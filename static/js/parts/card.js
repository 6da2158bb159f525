/** The card art. A card is 70 by 100, and each colour has a shape of its own. */

import { h, use } from "../dom.js";
import { DARK, faceName, LIGHT, readFace, SUITS } from "../faces.js";
import { preferences } from "../preferences.js";
import { number } from "../words.js";

/**
 * `tile` is a small card with its sign alone. `color` is the colour named for a wild.
 * @typedef {{tile?: boolean, liar?: boolean, dark?: boolean, color?: string | null}} Look
 */

/**
 * Signs that are written. Any other kind is a number, or has a drawing.
 * @type {Record<string, string>}
 */
const WRITTEN = { drawcolor: "+?", reverse4: "+4", challenge: "?" };
/** @type {Record<string, string>} */
const GLYPHS = { "+": "plus", "?": "query" };

/**
 * Where the pips of each rank go: rows of two, and rows of one.
 * @type {Record<string, number[][]>}
 */
const PIPS = {
  2: [[], [-24, 24]],
  3: [[], [-24, 0, 24]],
  4: [[-22, 22], []],
  5: [[-22, 22], [0]],
  6: [[-24, 0, 24], []],
  7: [[-24, 0, 24], [-12]],
  8: [
    [-24, 0, 24],
    [-12, 12],
  ],
  9: [[-27, -9, 9, 27], [0]],
  10: [
    [-27, -9, 9, 27],
    [-18, 18],
  ],
};

/** @param {number} x @param {number} y @param {number} scale */
const at = (x, y, scale) => ({ transform: `translate(${x} ${y}) scale(${scale})` });

/** Cards have Persian numerals where the page has them, unless the player prefers 1, 2, 3. */
export const hasPersianNumerals = () => number(1) === "۱";

/** The first letter of the numerals' names in art/cards.svg. */
const numerals = () => (hasPersianNumerals() && !preferences().latinCards ? "p" : "g");

/** A kind's sign, about 16 units high, around the origin. @param {string} kind @param {number} [size] */
export function sign(kind, size) {
  const text = WRITTEN[kind] ?? kind.replace("draw", "+");
  if (/^[a-z]{2}/.test(text)) return h("g.sign", at(-9, -9, 0.75), use(kind));
  const scale = size ?? [1, 1, 0.7, 0.52][text.length];
  const glyphs = [...text].map((glyph, index) =>
    use(/\d/.test(glyph) ? numerals() + glyph : `g${GLYPHS[glyph] ?? glyph}`, {
      x: (index - text.length / 2) * 13.5 + 1.75,
      y: -8,
    }),
  );
  return h("g.sign", { ...at(0, 0, scale), "data-thin": numerals() === "p" }, glyphs);
}

/** The eight-pointed star in a side's four colours. @param {boolean | undefined} dark */
const wheel = (dark) =>
  (dark ? DARK : LIGHT).map((color, index) =>
    h(
      "g.tinted",
      { "data-color": color },
      use("petal", { transform: `rotate(${index * 90 - 45})` }),
    ),
  );

/** A wild shows every colour, until one is named. @param {string} kind @param {Look} look */
function wildMedallion(kind, { dark, color }) {
  if (!color) {
    return [
      wheel(dark),
      kind && [h("circle.medallion", { r: 7.2 }), h("g.on-medallion", at(0, 0, 0.58), sign(kind))],
    ];
  }
  return h(
    "g.named",
    { "data-color": color },
    use(color),
    h("g", at(0, 0, 0.62), kind ? sign(kind) : wheel(dark)),
  );
}

/** @param {string} color @param {string} kind @param {Look} look */
function coloredFace(color, kind, look) {
  const isWild = color === "wild";
  const medallion = h(
    "g",
    look.tile ? at(35, 50, 2.75) : at(35, 54, 2.3),
    isWild
      ? wildMedallion(kind, look)
      : [use(color, { class: "medallion" }), h("g.on-medallion", at(0, 0, 0.62), sign(kind))],
  );
  const turns = kind === "reverse4";
  if (look.tile) return [medallion, turns && h("g", at(15, 19, 0.9), sign("reverse"))];
  const mark = isWild ? wheel(look.dark) : use(color);
  return [
    h("g.ornament", at(35, 54, 2.8), use(isWild ? "yellow" : color)),
    medallion,
    h("g", at(17, 17, 1), kind ? sign(kind) : mark),
    turns ? h("g", at(15, 85, 0.85), sign("reverse")) : h("g", at(14.5, 86, 0.55), mark),
    h("g", at(55.5, 86, 0.55), mark),
  ];
}

/** @param {string} suit @param {string} rank @param {Look} look */
function suitedFace(suit, rank, { tile }) {
  if (tile) return [h("g", at(35, 33, 1.7), sign(rank)), use(suit, at(35, 68, 1.55))];
  const [pairs, singles] = PIPS[rank] ?? [[], []];
  const places = [
    ...pairs.flatMap((y) => [
      [32, y],
      [56, y],
    ]),
    ...singles.map((y) => [44, y]),
  ];
  return [
    h("g", at(14, 17, 0.95), sign(rank)),
    use(suit, at(14, 37, 0.7)),
    places.map(([x, y]) => use(suit, at(x, 52 + y, 0.62))),
    rank === "a" && [h("g.ornament", at(39, 62, 2.3), use("yellow")), use(suit, at(39, 62, 1.4))],
    "jqk".includes(rank) && use(`court-${rank}`, at(40, 62, 1.25)),
  ];
}

/** @param {Record<string, any>} props @param {import("../dom.js").Content[]} art */
const frame = (props, ...art) =>
  h(
    "span.card",
    props,
    h(
      "svg",
      { viewBox: "0 0 70 100", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true },
      art,
    ),
  );

/**
 * The same card is the same markup, which `patch` then skips.
 * @type {Map<string, import("../dom.js").Markup>}
 */
const drawn = new Map();

/** @param {string} face @param {Look} [look] */
export function card(face, look = {}) {
  const key = JSON.stringify([face, look, numerals()]);
  const known = drawn.get(key);
  if (known) return known;
  const { color, kind, liar } = readFace(face);

  const isSuited = SUITS.includes(color);
  const markup = frame(
    {
      "data-color": color,
      "data-style": isSuited ? "suited" : DARK.includes(color) && "dark",
    },
    (isSuited ? suitedFace : coloredFace)(color, kind, look),
    (liar || look.liar) &&
      h(
        "g.mask",
        look.tile ? at(35, 79, 1.15) : at(19, 84, 1),
        h("rect", { x: -15, y: -9, width: 30, height: 18, rx: 9 }),
        use("mask", { x: -12, y: -11.5 }),
      ),
  );
  drawn.set(key, markup);
  return markup;
}

export const cardBack = () => frame({ "data-style": "back" }, use("rosette"));

/**
 * A card lying face down, with what its player says it is.
 * @param {string} face
 * @param {string | null} [color]
 */
export const claimedCard = (face, color) =>
  frame(
    { "data-style": "claim", "data-color": color ?? readFace(face).color },
    use("mask", at(17, 4, 1.5)),
    h(
      "g.tinted",
      at(35, 65, 2.2),
      use(color ?? (face.startsWith("wild") ? "yellow" : readFace(face).color)),
    ),
    h("g.on-claim", at(35, 65, 1.35), sign(readFace(face).kind)),
  );

/** A card of a colour, with no number: some such card, or crossed out, none. @param {string} color @param {boolean} isCrossed */
export const colorCard = (color, isCrossed) =>
  frame(
    { "data-color": color, "data-style": DARK.includes(color) && "dark" },
    h("g.ornament", at(35, 50, 2.8), use(color)),
    use(color, { class: "medallion", ...at(35, 50, 2.2) }),
    isCrossed && h("path.crossing", { d: "m12 18 46 64m0-64L12 82" }),
  );

/** A colour's shape. @param {string} color */
export const colorMark = (color) =>
  h(
    "svg.mark.tinted",
    { viewBox: "-13 -14 26 27", "data-color": color, "aria-hidden": true },
    use(color),
  );

/**
 * Small cards in a row, each with its name for a screen reader.
 * @param {string[]} faces @param {Look} [look] @param {(face: string) => boolean} [isMarked]
 */
export const cardRow = (faces, look, isMarked) =>
  h(
    "span.card-row",
    null,
    faces.map((face) =>
      h(
        "span",
        {
          role: "img",
          "aria-label": faceName(face),
          "data-face": face,
          "data-marked": isMarked?.(face),
        },
        card(face, { tile: true, ...look }),
      ),
    ),
  );

/** A few cards spread out, as an ornament. @param {string[]} faces */
export const cardFan = (faces) =>
  h(
    "span.fan",
    null,
    faces.map((face, index) =>
      h("span", { style: { lean: index - (faces.length - 1) / 2 } }, card(face)),
    ),
  );
