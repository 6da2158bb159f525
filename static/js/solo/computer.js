/** Setting up a game against the computer. The browser keeps the choices for the next one. */

import { gameOf } from "../api.js";
import { h } from "../dom.js";
import { isBusy } from "../entering.js";
import { button, choices } from "../parts/controls.js";
import { levelPicker } from "../parts/games.js";
import { optionSettings } from "../parts/options.js";
import { valueName } from "../parts/rules.js";
import { presetPicker } from "../parts/setup.js";
import { saved } from "../saved.js";
import { choose, chosen, playComputer } from "../screens/home.js";
import { openSheet } from "../stage.js";
import { number, t } from "../words.js";

export const pacePicker = () =>
  choices(
    "option.bot_pace",
    ["slow", "normal", "fast"],
    saved().pace ?? "normal",
    (pace) => valueName("bot_pace", pace),
    (pace) => choose({ pace }),
  );

/** @param {Game} game @param {Options} rules Those that differ from the game's own. */
function houseRules(game, rules) {
  const { bot_pace: _pace, away_seconds: _away, ...specs } = game.options;
  // Somebody who plays alone has no clock, unless they ask for one.
  const defaults = {
    ...Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, spec.default])),
    turn_seconds: 0,
  };
  const set = (/** @type {Options} */ wanted) => {
    const changed = Object.entries(wanted).filter(
      ([name, value]) => value !== Reflect.get(defaults, name),
    );
    choose({ rules: { ...saved().rules, [game.id]: Object.fromEntries(changed) } });
  };
  return [
    h("h3", null, t("preset")),
    presetPicker(game, rules, set),
    h(
      "details",
      null,
      h("summary", { "data-do": "options" }, t("options")),
      h(
        "div.column",
        null,
        optionSettings(specs, { ...defaults, ...rules }, (more) => set({ ...rules, ...more })),
      ),
    ),
  ];
}

function sheet() {
  const { game, bots, level, maxBots, rules } = chosen();
  const counts = Array.from({ length: maxBots }, (_, index) => index + 1);
  const spec = gameOf(game);
  return [
    h("h3", null, t("home.bots")),
    choices("home.bots", counts, bots, number, (bots) => choose({ bots })),
    h("h3", null, t("level")),
    levelPicker(level, (level) => choose({ level })),
    h("h3", null, t("option.bot_pace")),
    pacePicker(),
    spec && houseRules(spec, rules),
    button("home.deal", playComputer, {
      kind: "gold.large",
      icon: "deal",
      "data-taken": isBusy("home.computer"),
    }),
  ];
}

export const open = () => openSheet("computer", () => t("home.computer"), sheet);
