/** The host's quick choices: the game, a ready-made set of rules, and the length. */

import { gameOf } from "../api.js";
import { h } from "../dom.js";
import { gamePage } from "../games/index.js";
import { redraw } from "../stage.js";
import { t } from "../words.js";
import { choices } from "./controls.js";
import { gamePicker } from "./games.js";
import { rememberRules } from "./last-rules.js";
import { valueName } from "./rules.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** A preset is about house rules, and leaves these as the host has chosen them. */
const OF_THE_TABLE = [
  ...["edition", "hand_size", "target", "scoring", "teams", "shuffle_seats", "hints"],
  ...["turn_seconds", "away_seconds", "doubt_seconds", "round_minutes", "bot_pace"],
];

/** With those that are still on their way to the server. @param {Visit} visit */
export const chosenOptions = (visit) => visit.draft ?? visit.room.options;

/** @param {Visit} visit @param {Options} options */
export async function configure(visit, options) {
  visit.draft = options;
  redraw();
  if (await visit.command("configure", { options })) rememberRules(visit);
  if (visit.draft === options) visit.draft = null;
  redraw();
}

/** @param {Game} game @param {Options} chosen @param {(options: Options) => unknown} set */
export function presetPicker(game, chosen, set) {
  const presets = Object.keys(game.presets);
  const preset = presets.find((name) =>
    Object.entries(game.options).every(
      ([option, spec]) =>
        OF_THE_TABLE.includes(option) ||
        (chosen[option] ?? spec.default) === (game.presets[name][option] ?? spec.default),
    ),
  );
  // What the last preset brought, such as its clock, goes with it.
  const kept = Object.fromEntries(
    Object.entries(chosen).filter(
      ([option, value]) =>
        OF_THE_TABLE.includes(option) && value !== game.presets[preset ?? ""]?.[option],
    ),
  );
  const choose = (/** @type {string} */ name) => set({ ...game.presets[name], ...kept });
  return choices("preset", presets, preset, (name) => t(`preset.${name}`), choose);
}

/** @param {Visit} visit */
export function quickChoices(visit) {
  const game = gameOf(visit.room.game);
  if (!game) return null;
  const chosen = chosenOptions(visit);
  const target = Number(chosen.target ?? visit.room.rules.target);

  return [
    gamePicker(game.id, (id) => visit.command("configure", { game: id })),
    h("p.tagline", null, t(`game.${game.id}.about`)),
    presetPicker(game, chosen, (options) => configure(visit, options)),
    choices(
      "option.target",
      [0, target || gamePage(game.id).matchTarget],
      target,
      (value) => valueName("target", value),
      (value) => configure(visit, { ...chosen, target: value }),
    ),
  ];
}
