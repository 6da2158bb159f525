/** What has happened this round, so that nobody has to ask. */

import { h } from "../dom.js";
import { openSheet } from "../stage.js";
import { tell } from "../telling.js";
import { t } from "../words.js";

/** @typedef {import("../visit.js").Visit} Visit */

/**
 * @param {Visit} visit
 * @param {import("../visit.js").Happening[]} happenings
 * @param {string} selector
 */
export const told = (visit, happenings, selector) =>
  happenings.map(({ key, event, names }) =>
    h(selector, { key }, tell(event, names, visit.room.game)),
  );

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
