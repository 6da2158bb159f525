/** The host's form for the game and its options, built from the catalog. */

import { gameOf } from "../api.js";
import { h } from "../dom.js";
import { redraw } from "../stage.js";
import { t } from "../words.js";
import { choices, setting, toggle } from "./controls.js";
import { gamePicker } from "./games.js";
import { valueName } from "./rules.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** A wide range is offered in these steps. */
const ROUND_NUMBERS = [
  10, 15, 20, 30, 45, 50, 60, 90, 100, 120, 150, 200, 250, 300, 500, 750, 1000, 2000, 5000,
];

/** @param {Visit} visit @param {Options} options */
async function configure(visit, options) {
  visit.draft = options;
  redraw();
  await visit.command("configure", { options });
  if (visit.draft === options) visit.draft = null;
  redraw();
}

/**
 * @param {Exclude<OptionSpec, {type: "bool"}>} spec
 * @param {OptionValue} current
 * @returns {OptionValue[]}
 */
function valuesOf(spec, current) {
  if (spec.type === "choice") return spec.choices;
  const { min, max, off } = spec;
  const steps =
    max - min <= 30
      ? Array.from({ length: max - min + 1 }, (_, index) => min + index)
      : ROUND_NUMBERS.filter((value) => value >= min && value <= max);
  return [...new Set([off ?? min, ...steps, Number(current)])].sort((a, b) => a - b);
}

/**
 * @param {string} option
 * @param {OptionSpec} spec
 * @param {OptionValue} current
 * @param {(value: OptionValue) => unknown} set
 */
function control(option, spec, current, set) {
  if (spec.type === "bool") return toggle(Boolean(current), set);
  const values = valuesOf(spec, current);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    set(values[target.selectedIndex]);
  return h(
    "select",
    { value: String(current), onchange },
    values.map((value) =>
      h("option", { key: value, value: String(value) }, valueName(option, value)),
    ),
  );
}

/** @param {Visit} visit */
export function optionsForm(visit) {
  const game = gameOf(visit.room.game);
  if (!game) return null;
  const chosen = visit.draft ?? visit.room.options;
  const current = { ...visit.room.rules, ...chosen };
  const set = (/** @type {string} */ option) => (/** @type {OptionValue} */ value) =>
    configure(visit, { ...chosen, [option]: value });

  // A preset is about house rules, and leaves the edition and the length of the match alone.
  const kept = Object.fromEntries(
    Object.entries(chosen).filter(([option]) => ["edition", "target"].includes(option)),
  );
  const presets = Object.keys(game.presets);
  const preset = presets.find((name) =>
    Object.entries(game.options).every(([option, spec]) => {
      const wanted = { ...game.presets[name], ...kept };
      return (chosen[option] ?? spec.default) === (wanted[option] ?? spec.default);
    }),
  );
  // Where a card counts one point, 500 would take all night.
  const { target } = game.options;
  const match = Number(current.target) || (target?.type === "int" && target.min < 50 ? 30 : 500);

  return [
    gamePicker(game.id, (id) => visit.command("configure", { game: id })),
    h("p.tagline", null, t(`game.${game.id}.about`)),
    choices(
      "preset",
      presets,
      preset,
      (name) => t(`preset.${name}`),
      (name) => configure(visit, { ...game.presets[name], ...kept }),
    ),
    choices(
      "option.target",
      [0, match],
      Number(current.target),
      (value) => valueName("target", value),
      set("target"),
    ),
    h(
      "details",
      null,
      h("summary", { "data-do": "options" }, t("options")),
      Object.entries(game.options).map(([option, spec]) =>
        setting(`option.${option}`, control(option, spec, current[option], set(option))),
      ),
    ),
  ];
}
