/** Joins a bundle's style sheets, for the oldest browsers. */

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { generate, parse, walk } from "css-tree";
import { build } from "esbuild";
import { commonOptions } from "./options.js";

/**
 * Older ways to say the same, for what esbuild leaves as it is.
 * @param {string} property @param {string[]} values @returns {string[] | undefined}
 */
function olderSpelling(property, values) {
  const [first, second = first, third = first, fourth = second] = values;
  if (/^(margin|padding)-(inline|block)$/.test(property))
    return [`${property}-start:${first}`, `${property}-end:${second}`];
  if (property === "inset")
    return [`top:${first}`, `right:${second}`, `bottom:${third}`, `left:${fourth}`];
  if (/^(align|justify|place)-/.test(property))
    return [
      `${property}:${values.map((value) => value.replace(/^(start|end)$/, "flex-$1")).join(" ")}`,
    ];
  if (property === "overflow-wrap" && first === "anywhere") return ["word-break:break-word"];
  if (first === "fit-content") return [`${property}:-moz-fit-content`, `${property}:fit-content`];
}

/** Every line keeps its number, for errors and source maps. @param {string} css */
export function lowerStyles(css) {
  let result = "";
  let copied = 0;
  walk(parse(css, { positions: true }), {
    visit: "Declaration",
    enter({ property, value, important, loc }) {
      // The condition of an `@supports` is a declaration too.
      if (!value.children || this.atrulePrelude) return;
      const older = olderSpelling(
        property,
        value.children.toArray().map((one) => generate(one)),
      );
      if (!older) return;
      result += css.slice(copied, loc.start.offset);
      result += older.map((one) => (important ? `${one}!important` : one)).join(";");
      result += css.slice(loc.start.offset, loc.end.offset).replace(/[^\n]/g, "");
      copied = loc.end.offset;
    },
  });
  return result + css.slice(copied);
}

/** @param {string} top @param {string[]} sheets Under src/. @param {boolean} withMap */
export async function buildStyles(top, sheets, withMap) {
  /** @type {import("esbuild").Plugin} */
  const plugin = {
    name: "styles",
    setup({ onLoad, onResolve }) {
      onLoad({ filter: /\.css$/ }, async ({ path }) => ({
        contents: lowerStyles(await readFile(path, "utf8")),
        loader: "css",
      }));
      // A picture stays a file of its own, since the page's policy allows no `data:` address.
      // Its address is written from the top of static/, as in `/icons/tiles.svg`.
      onResolve({ filter: /^\/icons\// }, ({ path }) => ({ path: `..${path}`, external: true }));
    },
  };
  const { outputFiles } = await build({
    ...commonOptions(top, withMap),
    stdin: {
      contents: sheets.map((path) => `@import "./${path}";`).join(""),
      resolveDir: resolve(top, "src"),
      loader: "css",
    },
    plugins: [plugin],
  });
  return outputFiles[0].text;
}
