/** The options in folded groups. A group's heading lists what is changed in it. */

import { h, icon } from "../dom.js";
import { t } from "../words.js";
import { ruleInBrief } from "./rules.js";

/** So few options are easier to read without groups. */
const MOST_UNFOLDED = 6;

/** The groups in their order, each with its picture. */
const PICTURES = {
  game: "star",
  draw_cards: "take",
  turn: "play",
  swaps: "swap",
  last_card: "flag",
  match: "people",
  time: "clock",
  help: "eye",
};

/**
 * An option is left out while the one that it is a part of is on.
 * @param {Game["options"]} specs @param {Options} current
 * @param {(option: string) => import("../dom.js").Content} setting
 */
export function optionGroups(specs, current, setting) {
  const shown = Object.keys(specs).filter((option) => !current[specs[option].part_of ?? ""]);
  if (shown.length <= MOST_UNFOLDED) return shown.map(setting);
  const groups = Object.entries(PICTURES).map(([group, picture]) => {
    const options = shown.filter((option) => specs[option].group === group);
    const changes = options
      .filter((option) => current[option] !== specs[option].default)
      .map((option) => ruleInBrief(option, current[option]));
    const heading = h(
      "summary",
      { "data-do": `group.${group}` },
      icon(picture),
      h("span", null, t(`group.${group}`), h("small", null, changes.join(t("comma")))),
      icon("next"),
    );
    const settings = h("div.column", null, options.map(setting));
    return options.length > 0 && h("details.option-group", { key: group }, heading, settings);
  });
  return h("div", null, groups);
}
