/** The options in folded groups. A group's heading lists what is changed in it. */

import { ruleInBrief } from "@/features/rules";
import { type Content, h } from "@/platform/dom";
import type { Game, OptionGroup, OptionName, OptionSpec, Options } from "@/platform/protocol";
import { entriesOf } from "@/platform/records";
import { t } from "@/platform/words";
import { icon } from "@/ui/icons";

/** So few options are easier to read without groups. */
const MOST_UNFOLDED = 6;

/** The groups in their order, each with its picture. */
const PICTURES: Record<OptionGroup, string> = {
  game: "star",
  draw_cards: "take",
  turn: "play",
  swaps: "swap",
  last_card: "flag",
  match: "people",
  time: "clock",
  help: "eye",
};

/** An option is left out while the one that it is a part of is on. */
export function optionGroups(
  specs: Game["options"],
  current: Options,
  setting: (option: OptionName, spec: OptionSpec) => Content,
) {
  const shown = entriesOf(specs).filter(([, { part_of }]) => !(part_of && current[part_of]));
  if (shown.length <= MOST_UNFOLDED) return shown.map((entry) => setting(...entry));
  const groups = entriesOf(PICTURES).map(([group, picture]) => {
    const options = shown.filter(([, spec]) => spec.group === group);
    const changes = options
      .filter(([option, spec]) => current[option] !== spec.default)
      .map(([option]) => ruleInBrief(option, current[option]));
    const heading = (
      <summary data-do={`group.${group}`}>
        {icon(picture)}
        <span>
          {t(`group.${group}`)}
          <small>{changes.join(t("comma"))}</small>
        </span>
        {icon("next")}
      </summary>
    );
    const settings = <div class="column">{options.map((entry) => setting(...entry))}</div>;
    return (
      options.length > 0 && (
        <details class="option-group" key={group}>
          {heading}
          {settings}
        </details>
      )
    );
  });
  return <div>{groups}</div>;
}
