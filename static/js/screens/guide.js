/** How to play: a game's cards, rules and points, as this room's options make them. */

import { gameOf } from "../api.js";
import { h, icon } from "../dom.js";
import { faceName, kindName, readFace } from "../faces.js";
import { gamePage } from "../games/index.js";
import { openBundle } from "../open.js";
import { cardRow } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { gameIntro, optionsToShow, rulesInForce } from "../parts/rules.js";
import { openSheet } from "../stage.js";
import { ruleMarks } from "../table/marks.js";
import { hasWords, listOf, t } from "../words.js";

/**
 * @typedef {import("../games/index.js").Guide} Guide
 * @typedef {import("../dom.js").Content} Content
 */

const EXCHANGES = [
  { cards: "red-7", text: "card.seven", option: "seven_swap" },
  { cards: "blue-0", text: "card.zero", option: "zero_pass" },
];

/**
 * Nothing, where a game has no such words.
 * @param {string} key @param {import("../words.js").Blanks} [blanks]
 */
const paragraph = (key, blanks) =>
  hasWords(`guide.${key}`) && h("p", { "data-guide": key }, t(`guide.${key}`, blanks));

/**
 * A paragraph, and after it what each of these house rules adds to it.
 * @param {string} key @param {string[]} options
 */
const amended = (key, options) =>
  [key, ...options.map((option) => `${key}.${option}`)].map((one) => paragraph(one));

/** What a house rule says of itself, beside its mark if it has one. @param {string} option @param {OptionValue} value */
function houseRule(option, value) {
  const text = paragraph(`rule.${option}.${value}`) || paragraph(`rule.${option}`);
  return text && hasWords(`mark.${option}`)
    ? h("div.marked-rule", null, ruleMarks({ [option]: value }), text)
    : text;
}

/** @param {string} picture @param {string} title @param {Content[]} content */
const section = (picture, title, ...content) =>
  h("section.guide.column", { key: title }, h("h3", null, icon(picture), title), content);

/** @param {string} cards @param {boolean} [dark] */
const pictures = (cards, dark) => cardRow(cards.split(" "), { tile: false, dark });

/** A top card, what may go on it, and what may not. @param {Guide["example"]} example */
function matchingExample({ top, fit, others }) {
  /** @param {string} cards @param {string} kind */
  const figure = (cards, kind) =>
    h(
      "figure",
      { "data-example": kind },
      pictures(cards),
      h("figcaption", null, t(`guide.example.${kind}`)),
    );
  return h("div.example", null, figure(top, "top"), figure(fit, "fit"), figure(others, "others"));
}

/** @param {import("../games/index.js").SpecialCards} entry @param {string[]} houseRules */
function specialCards({ cards, text, dark }, houseRules) {
  const names = cards.split(" ").map((face) => cardName(face, text));
  return h(
    "li",
    null,
    pictures(cards, dark),
    h("div", null, h("b", null, listOf([...new Set(names)])), amended(text, houseRules)),
  );
}

/**
 * Without its colour, since the card does the same in all.
 * @param {string} face @param {string} text
 */
function cardName(face, text) {
  const { color, kind } = readFace(face);
  if (hasWords(`guide.${text}.name`)) return t(`guide.${text}.name`);
  if (color === "wild") return faceName(face);
  return hasWords(`kind.${kind}`) ? kindName(kind) : t("guide.numbered", { kind: kindName(kind) });
}

/** @param {import("../games/index.js").CardPoints[]} rows */
const pointsList = (rows) =>
  h(
    "ul.guide-points",
    null,
    rows.map(({ cards, points, dark }) =>
      h(
        "li",
        { "data-points": points ?? "number", "data-dark": dark },
        cardRow(cards.split(" "), { dark }),
        h("b", null, points ? t("points", { count: points }) : t("guide.its_number")),
      ),
    ),
  );

/** @param {string} id @param {Options} rules @param {Guide["points"]} points */
function scoring(id, rules, points) {
  const [light, dark] = [false, true].map((side) => points.filter((row) => !!row.dark === side));
  return [
    paragraph(`points.${id}`) || paragraph("points"),
    dark.length
      ? [paragraph("side.light"), pointsList(light), paragraph("side.dark"), pointsList(dark)]
      : pointsList(light),
    !!rules.mercy && paragraph("points.out"),
    paragraph(rules.target ? `scoring.${rules.scoring}` : "scoring.single", {
      count: Number(rules.target),
    }),
    !!rules.teams && paragraph("scoring.teams"),
    paragraph("scoring.stopped"),
  ];
}

/** @param {string} id @param {Options | undefined} given */
function guide(id, given) {
  const game = gameOf(id);
  if (!game) return null;
  const defaults = Object.entries(game.options).map(([option, spec]) => [option, spec.default]);
  /** @type {Options} */
  const rules = given ?? { ...Object.fromEntries(defaults), ...game.fixed };
  const { match, example, cards, challenge, catching, points, tips } = gamePage(id).guide(rules);
  const call = t(gamePage(id).call);
  const penalty = Number(rules.uno_penalty);
  const seconds = Number(rules.doubt_seconds);
  const houseRules = optionsToShow(id, rules).special.filter((option) => option in game.options);
  const exchanges = EXCHANGES.filter(({ option }) => rules.seven_zero || rules[option]);
  const allTips = [...tips, ...[1, 2, 3].map((tip) => `tip.${id}.${tip}`)];
  return [
    gameIntro(id),
    !given && button("guide.lesson", () => openBundle("lesson"), { kind: "teal", icon: "play" }),
    paragraph("goal", { count: Number(rules.hand_size) }),
    section(
      "play",
      t("guide.turn"),
      paragraph(match),
      matchingExample(example),
      paragraph(rules.draw_until_playable ? "draw_until" : "draw"),
      !!rules.forced_play && paragraph("forced"),
      paragraph(`game.${id}`),
      "doubt_seconds" in game.options &&
        paragraph(seconds ? "doubt" : "doubt.no_limit", { count: seconds }),
      houseRules.map((option) => houseRule(option, rules[option])),
    ),
    section(
      "deal",
      t("guide.cards"),
      h(
        "ul.guide-cards",
        null,
        [...cards, ...exchanges].map((entry) => specialCards(entry, houseRules)),
      ),
    ),
    challenge &&
      !!rules.challenge &&
      section("eye", t("move.challenge"), paragraph("challenge"), amended(challenge, houseRules)),
    penalty > 0 &&
      section("sound", call, paragraph("call", { call, count: penalty }), paragraph(catching)),
    section("flag", t("guide.scoring"), scoring(id, rules, points)),
    section("sliders", t("rules"), rulesInForce(id, rules)),
    section(
      "star",
      t("guide.tips"),
      h(
        "ul.tips",
        null,
        allTips.map((key) => paragraph(key)).map((tip) => tip && h("li", null, tip)),
      ),
    ),
  ];
}

/** @param {string} game @param {Options} [rules] */
export const open = (game, rules) =>
  openSheet(
    "guide",
    () => t("guide"),
    () => guide(game, rules),
  );
