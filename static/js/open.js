/** Opening a sheet or a screen that is fetched only when a player asks for it. */

import { load } from "./load.js";
import { toast } from "./stage.js";
import { t } from "./words.js";

/**
 * @typedef {import("./load.js").Bundles} Bundles
 * @typedef {{[Name in keyof Bundles as Bundles[Name] extends {open: Function} ? Name : never]:
 *   Bundles[Name] extends {open: (...given: infer Given) => unknown} ? Given : never}} Openings
 */

export const sayUnreachable = () => toast(t("error.unreachable"));

/**
 * Calls the `open` that a bundle exports.
 * @template {keyof Openings} Name @param {Name} name @param {Openings[Name]} given
 */
export const openBundle = (name, ...given) =>
  load(name).then((/** @type {any} */ bundle) => bundle.open(...given), sayUnreachable);
