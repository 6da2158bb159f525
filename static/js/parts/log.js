/** What has happened this round, so that nobody has to ask. */

import { h, icon } from "../dom.js";
import { openSheet } from "../stage.js";
import { doneByStandIns } from "../story.js";
import { tell } from "../telling.js";
import { t } from "../words.js";

/** @typedef {import("../visit.js").Visit} Visit */

/**
 * @param {Visit} visit
 * @param {import("../story.js").Happening[]} happenings
 * @param {string} selector
 */
export function told(visit, happenings, selector) {
  const byBots = doneByStandIns(visit);
  return happenings.map((one) =>
    h(
      selector,
      { key: one.key },
      tell(one.event, one.names, visit.room.game),
      byBots.has(one) && [" ", h("span.by-bot", null, icon("bot"), t("seat.bot"))],
    ),
  );
}

/** @param {Visit} visit */
export const openLog = (visit) =>
  openSheet(
    "log",
    () => t("log"),
    () =>
      visit.log.length
        ? h("ol.log", null, told(visit, [...visit.log].reverse(), "li"))
        : h("p", null, t("log.empty")),
  );
