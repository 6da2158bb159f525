/** The rules that this browser last chose for each game, on offer in its next room. */

import { Fragment, h } from "@/platform/dom";
import { save, saved } from "@/platform/saved";
import { t } from "@/platform/words";
import { command } from "@/session/commands";
import { isHost } from "@/session/roles";
import { perVisit, type Visit } from "@/session/visit";
import { button } from "@/ui/controls";
import { ruleNames } from "./rules";

/** As they were when the visit began, or its first tap would replace them. */
const rulesAtStart = perVisit(() => saved().lastRules ?? {});

const lastRules = (visit: Visit) => rulesAtStart(visit)[visit.room.game] ?? {};

export function rememberRules(visit: Visit) {
  const { game, options } = visit.room;
  rulesAtStart(visit);
  if (Object.keys(options).length) save({ lastRules: { ...saved().lastRules, [game]: options } });
}

export function lastRulesButton(visit: Visit) {
  const { game, options: chosen } = visit.room;
  const options = lastRules(visit);
  const names = ruleNames(game, options);
  return (
    isHost(visit) &&
    !Object.keys(chosen).length &&
    names.length > 0 &&
    button("lobby.last_rules", () => command(visit, { type: "configure", options }), {
      kind: "cream last-rules",
      icon: "retry",
      label: (
        <>
          {t("lobby.last_rules")} <small>{names.join(t("comma"))}</small>
        </>
      ),
    })
  );
}
