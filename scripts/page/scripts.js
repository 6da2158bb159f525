/**
 * Builds one script for each bundle, in two passes.
 *
 * The first is esbuild's own splitting, which puts each module in exactly one chunk. Its chunks
 * import one another by address, and a browser remembers for good that an address has failed. So
 * the second pass joins a bundle's chunks into a function that is handed what it imports, and
 * src/platform/load.ts can ask for a lost file again under another address.
 */

import { basename, resolve } from "node:path";
import { build } from "esbuild";
import { commonOptions } from "./options.js";

/** @typedef {Record<string, {parts: Record<string, string>, after?: string[]}>} Bundles */

/** The one script that every browser must be able to read. @param {string} top @param {boolean} withMap */
export async function buildBoot(top, withMap) {
  const options = {
    ...commonOptions(top, withMap),
    entryPoints: ["src/app/boot.ts"],
    target: "es5",
  };
  return (await build(options)).outputFiles[0].text;
}

/** A bundle and all that are loaded before it. @param {Bundles} bundles @param {string} name @returns {string[]} */
const lineOf = (bundles, name) => [
  ...(bundles[name].after ?? []).flatMap((one) => lineOf(bundles, one)),
  name,
];

/** Gives the chunks, and a file for each part that only exports from them. @param {string} top @param {Bundles} bundles @param {boolean} withMap */
async function split(top, bundles, withMap) {
  const sources = {};
  for (const [name, { parts }] of Object.entries(bundles)) {
    // A part imports all that comes with it or before it, which keeps the chunks few.
    const all = lineOf(bundles, name).flatMap((one) => Object.values(bundles[one].parts));
    const imports = all.map((path) => `import "./src/${path}";`).join("");
    for (const [part, path] of Object.entries(parts))
      sources[part] = `${imports} export * from "./src/${path}";`;
  }
  /** @type {import("esbuild").Plugin} */
  const parts = {
    name: "parts",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./ }, ({ kind, path }) => {
        if (kind === "entry-point") return { path, namespace: "part" };
        const text = "Add a part to bundles.json, and use `load`: it survives a lost request";
        return kind === "dynamic-import" ? { errors: [{ text }] } : null;
      });
      onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
        contents: sources[path],
        resolveDir: top,
      }));
    },
  };
  const { metafile, outputFiles } = await build({
    ...commonOptions(top, withMap),
    entryPoints: Object.keys(sources).map((part) => ({ in: part, out: part })),
    format: "esm",
    splitting: true,
    metafile: true,
    plugins: [parts],
  });
  const files = Object.entries(metafile.outputs).map(([path, { imports }]) => [
    basename(path, ".js"),
    {
      text: outputFiles.find((output) => output.path === resolve(top, path)).text,
      imports: imports.map((other) => basename(other.path, ".js")),
    },
  ]);
  return Object.fromEntries(files);
}

/**
 * @param {string} top @param {Bundles} bundles
 * @param {Record<string, string>} art The sprites that later bundles carry.
 * @param {boolean} withMap @returns {Promise<Record<string, string>>} The files by name.
 */
export async function buildScripts(top, bundles, art, withMap) {
  const files = await split(top, bundles, withMap);
  const [names, ids] = [Object.keys(bundles), Object.keys(files)];
  const reach = (id) => [id, ...files[id].imports.flatMap(reach)];
  const needs = (name, id) => Object.keys(bundles[name].parts).flatMap(reach).includes(id);
  // A chunk goes into the last bundle that all its users have.
  const homeOf = (id) =>
    names.findLast((home) =>
      names.every((name) => !needs(name, id) || lineOf(bundles, name).includes(home)),
    );
  // A chunk's own name is a hash, which would change every file whenever one changes.
  const nameOf = (id) => (id.startsWith("chunk-") ? `$${ids.indexOf(id)}` : id);

  async function join(name) {
    const own = ids.filter((id) => homeOf(id) === name);
    /** @type {import("esbuild").Plugin} */
    const firstPass = {
      name: "first pass",
      setup({ onResolve, onLoad }) {
        onResolve({ filter: /./ }, ({ path }) => {
          const id = basename(path, ".js");
          return own.includes(id)
            ? { path: resolve(top, "built", id) }
            : { path: nameOf(id), external: true };
        });
        onLoad({ filter: /./ }, ({ path }) => ({ contents: files[basename(path)].text }));
      },
    };
    const exports = own.map((id) => `export * as "${nameOf(id)}" from "./${id}";`);
    if (art[name]) exports.push(`export const $art = ${JSON.stringify(art[name])};`);
    const asFunction = {
      format: "cjs",
      banner: {
        js: "export default(module,require)=>{",
      },
      footer: { js: "}" },
    };
    const { outputFiles } = await build({
      ...commonOptions(top, withMap),
      stdin: { contents: exports.join("") },
      plugins: [firstPass],
      ...(name === "main" ? { format: "esm" } : asFunction),
    });
    return [`${name}.js`, outputFiles[0].text];
  }

  return Object.fromEntries(await Promise.all(names.map(join)));
}
