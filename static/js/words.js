/** The page's language. Every word on the page comes from a file in locales/. */

import { h, textOf } from "./dom.js";
import { getFile, getJson } from "./files.js";
import { site } from "./site.js";

/**
 * @typedef {import("./dom.js").Content} Content
 * @typedef {Record<string, Content | number>} Blanks
 * @typedef {Record<string, string | Record<string, string>>} Words
 */

export const language = () => document.documentElement.lang;

const pageLanguage = language();
let wantedLanguage = pageLanguage;
/** The bundles whose words are wanted. */
const bundles = new Set(["main"]);
let locale = { ...site.words };
/** The locale names its digits, since browsers differ on those of Arabic. @param {string} tag */
const withDigits = (tag) => `${tag}-u-nu-${locale["language.digits"]}`;
let numbers = new Intl.NumberFormat(withDigits(pageLanguage));
let plurals = new Intl.PluralRules(pageLanguage);

/** The first screen's words come inside the page. @param {string} tag @param {string} bundle @returns {Promise<Words>} */
const getWords = async (tag, bundle) =>
  tag === pageLanguage && bundle === "main"
    ? site.words
    : getFile(`locales/${tag}/${bundle}.json`, getJson);

/** @param {string} bundle @returns {Promise<void>} */
export async function loadWords(bundle) {
  bundles.add(bundle);
  const tag = language();
  const more = await getWords(tag, bundle);
  if (tag !== language()) return loadWords(bundle);
  Object.assign(locale, more);
}

/**
 * Changes nothing until all the words are here, nor if another language has been asked for since.
 * @param {string} tag @returns {Promise<void>}
 */
export async function loadLanguage(tag) {
  wantedLanguage = tag;
  const all = await Promise.all([...bundles].map((bundle) => getWords(tag, bundle)));
  if (tag !== wantedLanguage) return;
  if (all.length < bundles.size) return loadLanguage(tag);
  locale = Object.assign({}, ...all);
  numbers = new Intl.NumberFormat(withDigits(tag));
  plurals = new Intl.PluralRules(tag);
  document.documentElement.lang = tag;
  document.documentElement.dir = t("language.direction");
  document.title = t("app.name");
}

/** @param {string} key */
export const hasWords = (key) => key in locale;

/**
 * A sentence with its `{blanks}` filled in. `count` picks the plural form.
 * @param {string} key @param {Blanks} [blanks] @returns {Content[]}
 */
export function words(key, blanks = {}) {
  const entry = locale[key];
  if (entry === undefined) {
    console.error(`No words for ${key}`);
    return [key];
  }
  const text =
    typeof entry === "string"
      ? entry
      : (entry[plurals.select(Number(blanks.count))] ?? entry.other);
  return text.split(/\{(\w+)\}/).map((part, index) => {
    const value = index % 2 ? blanks[part] : part;
    return typeof value === "number" ? number(value) : value;
  });
}

/** The same as plain text. @param {string} key @param {Blanks} [blanks] */
export const t = (key, blanks) => textOf(words(key, blanks));

/** @param {number} value */
export const number = (value) => numbers.format(value);

/** @param {number} share From 0 to 1. */
export const percent = (share) =>
  share.toLocaleString(withDigits(language()), { style: "percent" });

/** @param {number} ms Since 1970. @param {Intl.DateTimeFormatOptions} parts Besides the day. */
export const dayOf = (ms, parts) =>
  new Date(ms).toLocaleDateString(withDigits(language()), { day: "numeric", ...parts });

/** @param {string} text */
export const digits = (text) => text.replace(/\d/g, (digit) => number(Number(digit)));

/** A room code in threes, left to right in every language. @param {string} code */
export const roomCode = (code) =>
  h("bdo.code", { dir: "ltr" }, digits(code.replace(/\d{3}(?=\d\d)/g, "$& ")));

/** @param {Content[]} items @returns {Content[]} */
export const listOf = (items) => items.map((item, index) => [index > 0 && t("comma"), item]);

/** A list in a sentence, with the language's "and". @param {Content[]} items @returns {Content[]} */
export function allOf(items) {
  // Safari lacks it before macOS 11.
  const ListFormat = Reflect.get(Intl, "ListFormat");
  if (!ListFormat) return listOf(items);
  const rest = [...items];
  /** @type {{type: string, value: string}[]} */
  const parts = new ListFormat(language()).formatToParts(items.map(textOf));
  return parts.map(({ type, value }) => (type === "element" ? rest.shift() : value));
}

/** @param {Refusal} refusal */
export function refusalText({ code, option }) {
  if (code === "invalid_option" && option === "game") return t("error.invalid_game");
  if (!hasWords(`error.${code}`)) return t("error.internal_error");
  return t(`error.${code}`, {
    option: hasWords(`option.${option}`) ? t(`option.${option}`) : option,
  });
}
