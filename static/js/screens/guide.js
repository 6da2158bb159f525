/** How to play: a game's cards and ways, as this room's options make them. */

import { gameOf } from "../api.js";
import { h } from "../dom.js";
import { cardRow } from "../parts/card.js";
import { rulesInForce } from "../parts/rules.js";
import { openSheet } from "../stage.js";
import { callOf } from "../telling.js";
import { t } from "../words.js";

/**
 * The cards to show, with the key of their words.
 * @typedef {[faces: string, key: string, dark?: boolean] | false} Entry
 */

/** @type {Entry[]} */
const BASICS = [
  ["red-skip", "skip"],
  ["green-reverse", "reverse"],
];

/** @type {Record<string, (rules: Options) => Entry[]>} */
const CARDS = {
  classic: () => [...BASICS, ["blue-draw2", "draw"], ["wild", "wild"], ["wild-draw4", "wild_draw"]],
  flip: ({ edition }) => [
    [edition === "boxed" ? "yellow-flip pink-flip" : "wild-flip", "flip"],
    ...BASICS,
    [`blue-draw${edition === "boxed" ? 1 : 2} orange-draw5`, "draw"],
    ["teal-skipall", "skipall"],
    ["wild", "wild"],
    [`wild-draw${edition === "boxed" ? 2 : 4}`, "wild_draw"],
    ["wild-drawcolor", `drawcolor.${edition}`, true],
  ],
  liars: ({ wild_challenge }) => [
    ["yellow-5*", "liar"],
    ["red-skip*", "skip"],
    ["green-reverse*", "reverse"],
    ["blue-draw2*", "draw"],
    ["wild-draw4*", "wild_draw"],
    !!wild_challenge && ["wild-challenge", "wild_challenge"],
  ],
  haft: () => [
    ["hearts-7", "haft_7"],
    ["clubs-8", "skipall"],
    ["diamonds-10", "reverse"],
    ["spades-a", "skip"],
    ["hearts-j", "haft_j"],
    ["clubs-2", "haft_2"],
  ],
  nomercy: () => [
    ...BASICS,
    ["blue-draw2 red-draw4", "draw"],
    ["yellow-skipall", "skipall"],
    ["green-discardall", "discardall"],
    ["wild-draw6 wild-draw10", "wild_draw"],
    ["wild-reverse4", "reverse4"],
    ["wild-roulette", "roulette"],
  ],
};

/** @param {string} key @param {import("../words.js").Blanks} [blanks] */
const paragraph = (key, blanks) => h("p", { "data-guide": key }, t(`guide.${key}`, blanks));

/** @param {string} key */
const heading = (key) => h("h3", null, t(key));

/** @param {Entry} entry */
const cardEntry = (entry) =>
  entry &&
  h(
    "li",
    null,
    cardRow(entry[0].split(" "), { tile: false, dark: entry[2] }),
    paragraph(`card.${entry[1]}`),
  );

/** @param {string} id @param {Options | undefined} given */
function guide(id, given) {
  const game = gameOf(id);
  if (!game) return null;
  const defaults = Object.entries(game.options).map(([option, spec]) => [option, spec.default]);
  /** @type {Options} */
  const rules = given ?? { ...Object.fromEntries(defaults), ...game.fixed };
  /** @type {Entry[]} */
  const exchanges = rules.seven_zero
    ? [
        ["red-7", "seven"],
        ["blue-0", "zero"],
      ]
    : [];
  const penalty = Number(rules.uno_penalty);
  return [
    paragraph("goal", { count: Number(rules.hand_size) }),
    paragraph(id === "haft" ? "match.haft" : "match"),
    paragraph(rules.draw_until_playable ? "draw_until" : "draw"),
    !!rules.forced_play && paragraph("forced"),
    paragraph(`game.${id}`),
    heading("guide.cards"),
    h("ul.guide-cards", null, [...CARDS[id](rules), ...exchanges].map(cardEntry)),
    "challenge" in game.options &&
      !!rules.challenge && [
        heading("move.challenge"),
        paragraph("challenge"),
        paragraph(`challenge.${id === "flip" ? rules.edition : id}`),
      ],
    penalty > 0 && [
      h("h3", null, callOf(id)),
      paragraph("call", { call: callOf(id), count: penalty }),
    ],
    heading("guide.scoring"),
    paragraph(`points.${id}`),
    paragraph(rules.target ? `scoring.${rules.scoring}` : "scoring.single", {
      count: Number(rules.target),
    }),
    heading("rules"),
    rulesInForce(id, rules),
    heading("guide.tips"),
    h(
      "ul.tips",
      null,
      [1, 2, 3].map((tip) => h("li", null, t(`guide.tip.${id}.${tip}`))),
    ),
  ];
}

/** @param {string} game @param {Options} [rules] */
export const open = (game, rules) =>
  openSheet(
    "guide",
    () => t("guide.title", { game: t(`game.${game}`) }),
    () => guide(game, rules),
  );
