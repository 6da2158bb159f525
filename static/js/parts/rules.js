/** The rules in force, in words, for everyone at the table. */

import { gameOf } from "../api.js";
import { h, icon } from "../dom.js";
import { DEFAULT_GAME } from "../games/index.js";
import { openSheet } from "../stage.js";
import { hasWords, number, t } from "../words.js";
import { emblem } from "./games.js";

/** Shown even at their defaults, since everyone asks. */
const ALWAYS_SHOWN = ["edition", "target", "turn_seconds"];

/**
 * Rules whose value is clear beside a picture, without their name.
 * @type {Record<string, string>}
 */
const PICTURES = { target: "flag", turn_seconds: "clock" };

/** Stands for a turn clock that nobody chose, and that is off only while there is one phone. */
export const WITH_COMPANY = "with_company";

/** Before a deal, a clock that will start when a second phone joins says so. @param {Room} room @returns {Options} */
export function rulesToShow({ rules, options, phase }) {
  const mayStart = phase !== "playing" && !rules.turn_seconds && !("turn_seconds" in options);
  return mayStart ? { ...rules, turn_seconds: WITH_COMPANY } : rules;
}

/** @param {string} option @param {OptionValue} value */
export function valueName(option, value) {
  if (value === WITH_COMPANY) {
    const count = Number(gameOf(DEFAULT_GAME)?.options[option].default);
    return t("option.turn_seconds.with_company", { count });
  }
  if (typeof value === "boolean") return t(value ? "on" : "off");
  if (hasWords(`option.${option}.${value}`)) return t(`option.${option}.${value}`);
  const unit = `option.${option}.unit`;
  return hasWords(unit) ? t(unit, { count: Number(value) }) : number(Number(value));
}

/** "No calling" is unclear after the name of its rule. @param {string} option @param {OptionValue} value */
const standsAlone = (option, value) => option === "uno_penalty" && !value;

/** @param {string} option @param {OptionValue} value */
export function ruleInBrief(option, value) {
  if (standsAlone(option, value)) return valueName(option, value);
  return t(`option.${option}`) + (value === true ? "" : `: ${valueName(option, value)}`);
}

/**
 * `special` is the game's own house rules and whatever the host changed, but for a part of
 * another rule that is on.
 * @param {string} id @param {Options} rules
 */
export function optionsToShow(id, rules) {
  const { options = {}, fixed = {} } = gameOf(id) ?? {};
  const isSpecial = (/** @type {string} */ option) =>
    option in options ? rules[option] !== options[option].default : option in fixed;
  const special = Object.keys(rules).filter(
    (option) =>
      isSpecial(option) && !rules[options[option]?.part_of ?? ""] && !ALWAYS_SHOWN.includes(option),
  );
  return { special, all: [...special, ...ALWAYS_SHOWN.filter((option) => option in options)] };
}

/** With a sentence about each special one. @param {string} id @param {Options} rules */
export function rulesInForce(id, rules) {
  const { special, all } = optionsToShow(id, rules);
  return h(
    "ul.rules",
    null,
    !special.length && h("li", null, t("rules.standard")),
    all.map((option) =>
      h(
        "li",
        { key: option, "data-rule": option },
        h("b", null, t(`option.${option}`)),
        h("span.value", null, valueName(option, rules[option])),
        special.includes(option) && h("small", null, t(`option.${option}.about`)),
      ),
    ),
  );
}

/** In a few words each. What is not seen is still read out. @param {Room} room */
export function ruleChips(room) {
  const { game } = room;
  const rules = rulesToShow(room);
  return h(
    "ul",
    { "aria-label": t("rules") },
    optionsToShow(game, rules).all.map((option) => {
      const picture = PICTURES[option];
      const isOn = rules[option] === true;
      const showsName = !picture && !standsAlone(option, rules[option]);
      return h(
        "li.chip",
        { key: option, "data-rule": option },
        (picture || isOn) && icon(picture ?? "check"),
        h(showsName ? "span" : "span.unseen", null, t(`option.${option}`), isOn ? " " : ": "),
        h(isOn ? "span.value.unseen" : "span.value", null, valueName(option, rules[option])),
      );
    }),
  );
}

/** Those of the options that differ from the game's defaults. @param {string} id @param {Options} options */
export const ruleNames = (id, options) =>
  Object.entries(gameOf(id)?.options ?? {})
    .filter(([option, spec]) => (options[option] ?? spec.default) !== spec.default)
    .map(([option]) => ruleInBrief(option, options[option]));

/** @param {string} game */
export const gameIntro = (game) =>
  h(
    "div.game-intro",
    null,
    emblem(game),
    h("p", null, h("b", null, t(`game.${game}`)), t(`game.${game}.about`)),
  );

/** @param {import("../visit.js").Visit} visit */
export const openRules = (visit) =>
  openSheet(
    "rules",
    () => t("rules"),
    () => [gameIntro(visit.room.game), rulesInForce(visit.room.game, rulesToShow(visit.room))],
  );
