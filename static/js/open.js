/** Opening a sheet or a screen that is fetched only when a player asks for it. */

import { load } from "./load.js";
import { toast } from "./stage.js";
import { t } from "./words.js";

/**
 * @typedef {import("./load.js").Bundles} Bundles
 * @typedef {{[Name in keyof Bundles]: "open" extends keyof Bundles[Name] ? Name : never}} Names
 */

export const sayUnreachable = () => toast(t("error.unreachable"));

/**
 * Calls the `open` that a bundle exports.
 * @template {Names[keyof Names]} Name
 * @param {Name} name @param {Parameters<Bundles[Name]["open"]>} given @returns {Promise<unknown>}
 */
export const openBundle = (name, ...given) =>
  load(name).then((/** @type {any} */ bundle) => bundle.open(...given), sayUnreachable);
