/** Loading the bundles of bundles.json when they are wanted, with their styles, words and art. */

import { getFile } from "./files.js";
import { site } from "./site.js";
import { loadWords } from "./words.js";

/**
 * What the script of each bundle exports.
 * @typedef {{
 *   room: typeof import("./screens/room.js"),
 *   results: typeof import("./screens/results.js"),
 *   guide: typeof import("./screens/guide.js"),
 *   replay: typeof import("./replay/replay.js"),
 *   profile: typeof import("./parts/profile.js"),
 *   password: typeof import("./parts/password.js"),
 *   options: typeof import("./parts/options.js"),
 *   kept: typeof import("./kept/index.js"),
 *   computer: typeof import("./solo/computer.js"),
 *   ladder: typeof import("./solo/ladder.js"),
 *   lesson: typeof import("./solo/lesson.js"),
 *   hint: typeof import("./coach/hint.js"),
 *   review: typeof import("./coach/review.js"),
 *   breaks: typeof import("./screens/breaks.js"),
 *   between: typeof import("./parts/between-rounds.js"),
 *   arrange: typeof import("./parts/arrange.js"),
 *   transfer: typeof import("./parts/transfer.js"),
 *   hands: typeof import("./table/open-hands.js"),
 *   onlookers: typeof import("./table/onlookers.js"),
 *   tv: typeof import("./screens/tv-lobby.js"),
 *   gaps: typeof import("./gaps.js"),
 * }} Bundles
 */

/** The scripts that have arrived. @type {Map<string, (module: object, require: Function) => void>} */
const arrived = new Map();
/** The exports of those that have run. @type {Map<string, any>} */
const started = new Map();

/** Only the build's own drawings go through it. */
const artPolicy = Reflect.get(window, "trustedTypes")?.createPolicy("art", { createHTML: String });

/** @param {string} name */
async function getScript(name) {
  arrived.set(name, (await getFile(`built/${name}.js`, (url) => import(url))).default);
}

/** @param {string} name */
function start(name) {
  if (!started.has(name)) {
    const module = { exports: /** @type {any} */ ({}) };
    arrived.get(name)?.(module, start);
    started.set(name, module.exports);
    const art = module.exports.entry?.sprites;
    if (art) document.body.insertAdjacentHTML("beforeend", artPolicy?.createHTML(art) ?? art);
  }
  return started.get(name);
}

/** Sheets take effect in the order of bundles.json, whichever arrives first. @param {string} name */
export function getStyles(name) {
  const names = Object.keys(site.bundles);
  const later = names.slice(names.indexOf(name) + 1).map((other) => `[data-bundle="${other}"]`);
  return getFile(`built/${name}.css`, (href) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.dataset.bundle = name;
    document.body.insertBefore(link, later.length ? document.querySelector(later.join()) : null);
    return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  });
}

/** Asks for all files at once, those of earlier bundles too. @param {string} name @returns {Promise<unknown>} */
async function getBundle(name) {
  if (name === "main") return started.set(name, await import(import.meta.url));
  const { after, scripts, styles, words } = site.bundles[name];
  return Promise.all([
    getBundle(after),
    ...scripts.map(getScript),
    styles && getStyles(name),
    words && loadWords(name),
  ]);
}

/**
 * Resolves to the exports of a bundle's script. Rejects with a `Refusal` if the server stays out
 * of reach, and can then be called again.
 * @template {keyof Bundles} Name @param {Name} name @returns {Promise<Bundles[Name]>}
 */
export async function load(name) {
  await getBundle(name);
  return start(name).entry;
}
