/** The oldest browsers that the page plays on, and what MDN's data says that they have. */

import { createRequire } from "node:module";

export const OLDEST = { chrome: "80", safari: "14.1", firefox: "91" };

export const ESBUILD_TARGET = Object.entries(OLDEST).map(([name, version]) => name + version);

/** By MDN's names. Safari 14.1 is the browser of iOS 14.5. */
const PHONES = { chrome_android: "80", safari_ios: "14.5" };

/** @param {string} version @param {string} other */
const isAtMost = (version, other) =>
  version.replace("≤", "").localeCompare(other, "en", { numeric: true }) <= 0;

/** MDN's entry, if it has one. The data is large, so it is read on first use. @param {string[]} path */
export const feature = (...path) =>
  path.reduce(
    (entry, name) => (entry && Object.hasOwn(entry, name) ? entry[name] : undefined),
    createRequire(import.meta.url)("@mdn/browser-compat-data"),
  );

/**
 * The browsers that lack a feature under its standard name, or with this prefix.
 * @param {any} entry @param {string} [prefix] @returns {string[]}
 */
export function lacking(entry, prefix) {
  if (!entry?.__compat) return [];
  const has = (/** @type {any} */ support, /** @type {string} */ version) =>
    support?.version_added &&
    isAtMost(support.version_added, version) &&
    !(support.version_removed && isAtMost(support.version_removed, version)) &&
    !support.flags &&
    !support.alternative_name &&
    (!support.prefix || support.prefix === prefix);
  return Object.entries({ ...OLDEST, ...PHONES })
    .filter(
      ([name, version]) => ![entry.__compat.support[name]].flat().some((one) => has(one, version)),
    )
    .map(([name, version]) => `${name} ${version}`);
}
