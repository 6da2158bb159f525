/** The host's form between two rounds of a match, with the few options that may still change. */

import { gameOf } from "../api.js";
import { h } from "../dom.js";
import { openSheet } from "../stage.js";
import { t } from "../words.js";
import { dealButton } from "./deal.js";
import { optionSetting } from "./options.js";
import { rulesToShow } from "./rules.js";
import { chosenOptions, configure } from "./setup.js";

const MAY_CHANGE = [
  ...["target", "turn_seconds", "away_seconds"],
  ...["doubt_seconds", "round_minutes", "bot_pace"],
];

/** @param {import("../visit.js").Visit} visit */
function form(visit) {
  const specs = gameOf(visit.room.game)?.options ?? {};
  const chosen = chosenOptions(visit);
  const current = { ...rulesToShow(visit.room), ...chosen };
  const set = (/** @type {Options} */ changed) => configure(visit, { ...chosen, ...changed });
  return [
    h("p", null, t("options.between.about")),
    MAY_CHANGE.filter((option) => option in specs).map((option) => {
      // With no target the next round alone would decide, whatever the scores are.
      const spec = option === "target" ? { ...specs[option], off: undefined } : specs[option];
      return optionSetting(option, spec, current, set);
    }),
    dealButton(visit, "results.next"),
  ];
}

/** @param {import("../visit.js").Visit} visit */
export const open = (visit) =>
  openSheet(
    "between",
    () => t("options.between"),
    () => form(visit),
  );
