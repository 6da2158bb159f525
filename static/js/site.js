/** What the server wrote into the page, and the page's own address. */

export { codesIn, readCode } from "./codes.js";

/**
 * @type {{root: string, build: string, languages: Record<string, string>,
 *   catalog: Catalog, keptTables: boolean, words: import("./words.js").Words,
 *   bundles: Record<string, {after: string, scripts: string[], styles: boolean, words: boolean}>}}
 */
export const site = JSON.parse(document.getElementById("app")?.dataset.facts ?? "");

/** @param {string} code */
export const roomPath = (code) => `${site.root}/r/${code}`;

/** Goes to a room, or home, without loading the page again. @param {string} [code] */
export function go(code) {
  const path = code ? roomPath(code) : `${site.root}/`;
  if (path !== location.pathname) history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Loads the page again for the server's build, once, in case servers differ.
 * @param {string} build
 */
export function upgradeTo(build) {
  if (build === site.build || history.state?.upgradedTo === build) return;
  history.replaceState({ upgradedTo: build }, "");
  location.reload();
}
