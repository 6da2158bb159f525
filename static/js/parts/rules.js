/** The rules in force, in words, for everyone at the table. */

import { gameOf } from "../api.js";
import { h } from "../dom.js";
import { openSheet } from "../stage.js";
import { hasWords, number, t } from "../words.js";

/** Shown even at their defaults, since everyone asks. */
const ALWAYS_SHOWN = ["edition", "target", "turn_seconds"];

/** @param {string} option @param {OptionValue} value */
export function valueName(option, value) {
  if (typeof value === "boolean") return t(value ? "on" : "off");
  if (hasWords(`option.${option}.${value}`)) return t(`option.${option}.${value}`);
  const unit = `option.${option}.unit`;
  return hasWords(unit) ? t(unit, { count: Number(value) }) : number(Number(value));
}

/**
 * The game's own house rules, and whatever the host changed.
 * @param {string} id
 * @param {Options} rules
 */
export function rulesInForce(id, rules) {
  const game = gameOf(id);
  if (!game) return null;
  const isSpecial = (/** @type {string} */ option) =>
    option in game.options ? rules[option] !== game.options[option].default : option in game.fixed;
  const special = Object.keys(rules).filter(
    (option) => isSpecial(option) && !ALWAYS_SHOWN.includes(option),
  );
  const usual = ALWAYS_SHOWN.filter((option) => option in game.options);
  return h(
    "ul.rules",
    null,
    !special.length && h("li", null, t("rules.standard")),
    [...special, ...usual].map((option) =>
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

/** @param {string} title @param {string} hex */
export const hexBlock = (title, hex) =>
  h("p.hex", null, h("b", null, t(title)), h("code", { dir: "ltr" }, hex));

/** @param {import("../visit.js").Visit} visit */
export const openRules = (visit) =>
  openSheet(
    "rules",
    () => t("rules"),
    () => {
      const { game, rules, seed_hash } = visit.room;
      return [
        h("h3", null, t(`game.${game}`)),
        rulesInForce(game, rules),
        visit.table &&
          seed_hash && [hexBlock("seed.hash", seed_hash), h("small", null, t("seed.about"))],
      ];
    },
  );
