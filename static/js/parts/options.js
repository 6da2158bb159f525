/** The host's form for the game and its options, built from the catalog. */

import { gameOf } from "../api.js";
import { h } from "../dom.js";
import { openSheet } from "../stage.js";
import { t } from "../words.js";
import { setting, toggle } from "./controls.js";
import { dealButton } from "./deal.js";
import { optionGroups } from "./option-groups.js";
import { rulesToShow, valueName, WITH_COMPANY } from "./rules.js";
import { chosenOptions, configure, quickChoices } from "./setup.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** A wide range is offered in these steps. */
const ROUND_NUMBERS = [
  10, 15, 20, 30, 45, 50, 60, 90, 100, 120, 150, 200, 250, 300, 500, 750, 1000, 2000, 5000,
];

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
  const numbers = [...new Set([off ?? min, ...steps, Number(current) || (off ?? min)])].sort(
    (a, b) => a - b,
  );
  return current === WITH_COMPANY ? [current, ...numbers] : numbers;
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

/**
 * @param {Game["options"]} specs @param {Options} current
 * @param {(changed: Options) => unknown} set
 */
export const optionSettings = (specs, current, set) =>
  optionGroups(specs, current, (option) => optionSetting(option, specs[option], current, set));

/**
 * @param {string} option @param {OptionSpec} spec @param {Options} current
 * @param {(changed: Options) => unknown} set
 */
export const optionSetting = (option, spec, current, set) =>
  setting(
    `option.${option}`,
    control(option, spec, current[option], (value) => set({ [option]: value })),
  );

/** @param {Visit} visit */
function optionsForm(visit) {
  const chosen = chosenOptions(visit);
  const current = { ...rulesToShow(visit.room), ...chosen };
  const settings = optionSettings(gameOf(visit.room.game)?.options ?? {}, current, (changed) =>
    configure(visit, { ...chosen, ...changed }),
  );
  return [quickChoices(visit), h("h3", null, t("options")), settings, dealButton(visit)];
}

/** @param {Visit} visit */
export const open = (visit) =>
  openSheet(
    "options",
    () => t("options.title"),
    () => optionsForm(visit),
  );
