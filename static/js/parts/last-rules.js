/** The rules that this browser last chose for each game, on offer in its next room. */

import { h } from "../dom.js";
import { save, saved } from "../saved.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { ruleNames } from "./rules.js";

/** As they were when each visit began, or its first tap would replace them. @type {WeakMap<object, Record<string, Options>>} */
const before = new WeakMap();

/** @param {import("../visit.js").Visit} visit */
function lastRules(visit) {
  if (!before.has(visit)) before.set(visit, saved().lastRules ?? {});
  return before.get(visit)?.[visit.room.game] ?? {};
}

/** @param {import("../visit.js").Visit} visit */
export function rememberRules(visit) {
  const { game, options } = visit.room;
  lastRules(visit);
  if (Object.keys(options).length) save({ lastRules: { ...saved().lastRules, [game]: options } });
}

/** @param {import("../visit.js").Visit} visit */
export function lastRulesButton(visit) {
  const { game, options: chosen } = visit.room;
  const options = lastRules(visit);
  const names = ruleNames(game, options);
  return (
    visit.isHost &&
    !Object.keys(chosen).length &&
    names.length > 0 &&
    button("lobby.last_rules", () => visit.command("configure", { options }), {
      kind: "cream.last-rules",
      icon: "retry",
      label: [t("lobby.last_rules"), " ", h("small", null, names.join(t("comma")))],
    })
  );
}
