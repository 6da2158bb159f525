/**
 * Builds the scripts, in two passes.
 *
 * The first is esbuild's own splitting, which puts each module in exactly one chunk. Its chunks
 * import one another by address, and a browser remembers for good that an address has failed. So
 * the second pass makes each later file a function that is handed what it imports, and js/load.js
 * can ask for a lost file again under another address.
 */

import { basename, resolve } from "node:path";
import { build } from "esbuild";
import { commonOptions } from "./options.js";

/** @typedef {Record<string, {script: string, after?: string}>} Bundles */

/** A bundle and those that are loaded before it. @param {Bundles} bundles @param {string} [name] @returns {string[]} */
const lineOf = (bundles, name) => (name ? [...lineOf(bundles, bundles[name].after), name] : []);

/** The one script that every browser must be able to read. @param {string} top @param {boolean} withMap */
export async function buildBoot(top, withMap) {
  const options = { ...commonOptions(top, withMap), entryPoints: ["js/boot.js"], target: "es5" };
  return (await build(options)).outputFiles[0].text;
}

/** @param {string} top @param {Bundles} bundles @param {Record<string, string>} art @param {boolean} withMap */
async function split(top, bundles, art, withMap) {
  // A bundle imports all that comes before it, so that those modules stay together in one chunk.
  const entry = (/** @type {string} */ name) =>
    [
      ...lineOf(bundles, name).map((earlier) => `import "./${bundles[earlier].script}";`),
      `export * from "./${bundles[name].script}";`,
      art[name] ? `export const sprites = ${JSON.stringify(art[name])};` : "",
    ].join("\n");
  /** @type {import("esbuild").Plugin} */
  const entries = {
    name: "entries",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./ }, ({ kind, path }) => {
        if (kind === "entry-point") return { path, namespace: "bundle" };
        const text = "Add a bundle to bundles.json, and use `load`: it survives a lost request";
        return kind === "dynamic-import" ? { errors: [{ text }] } : null;
      });
      onLoad({ filter: /./, namespace: "bundle" }, ({ path }) => ({
        contents: entry(path),
        resolveDir: top,
      }));
    },
  };
  const { metafile, outputFiles } = await build({
    ...commonOptions(top, withMap),
    entryPoints: Object.keys(bundles).map((name) => ({ in: name, out: name })),
    format: "esm",
    splitting: true,
    metafile: true,
    plugins: [entries],
  });
  return Object.entries(metafile.outputs).map(([path, { imports, inputs }]) => ({
    file: basename(path),
    text: outputFiles.find((output) => output.path === resolve(top, path))?.text,
    imports: imports.map((other) => basename(other.path)),
    inputs: Object.keys(inputs),
  }));
}

/**
 * @param {string} top @param {Bundles} bundles
 * @param {Record<string, string>} art The sprites that later bundles carry.
 * @param {boolean} withMap
 * @returns {Promise<{files: Record<string, string>, scripts: Record<string, string[]>}>} The files
 * by name, and the names that each bundle adds.
 */
export async function buildScripts(top, bundles, art, withMap) {
  const outputs = new Map((await split(top, bundles, art, withMap)).map((one) => [one.file, one]));
  const names = Object.keys(bundles);
  /** @param {string} file @returns {string[]} */
  const reach = (file) => [file, ...outputs.get(file).imports.flatMap(reach)];
  const chunks = [...outputs.keys()].filter((file) => !names.includes(basename(file, ".js")));

  // A chunk goes with the first bundle that needs it. Bundles side by side share `one-other.js`.
  const homes = new Map(names.map((name) => [`${name}.js`, [name]]));
  for (const chunk of chunks) {
    const users = names.filter((name) => reach(`${name}.js`).includes(chunk));
    homes.set(
      chunk,
      users.filter((name) => !users.includes(bundles[name].after)),
    );
  }
  const homeOf = (/** @type {string} */ file) => homes.get(file).join("-");

  /** @param {string} home */
  async function join(home) {
    const own = [...outputs.keys()].filter((file) => homeOf(file) === home);
    /** @type {import("esbuild").Plugin} */
    const firstPass = {
      name: "first pass",
      setup({ onResolve, onLoad }) {
        onResolve({ filter: /./ }, ({ path }) =>
          own.includes(basename(path))
            ? { path: resolve(top, "built", basename(path)) }
            : { path: homeOf(basename(path)), external: true },
        );
        onLoad({ filter: /./ }, ({ path }) => ({ contents: outputs.get(basename(path)).text }));
      },
    };
    const exports = own.map((file) =>
      chunks.includes(file) || home === "main"
        ? `export * from "./${file}";`
        : `export * as entry from "./${file}";`,
    );
    const { outputFiles } = await build({
      ...commonOptions(top, withMap),
      stdin: { contents: exports.join("\n") },
      plugins: [firstPass],
      ...(home === "main"
        ? { format: "esm" }
        : {
            format: "cjs",
            banner: { js: "export default(module,require)=>{" },
            footer: { js: "}" },
          }),
    });
    return [`${home}.js`, outputFiles[0].text];
  }

  const all = [...new Set([...outputs.keys()].map(homeOf))].sort();
  const added = (/** @type {string} */ name) =>
    all.filter((home) => home.split("-").includes(name));
  return {
    files: Object.fromEntries(await Promise.all(all.map(join))),
    scripts: Object.fromEntries(names.map((name) => [name, added(name)])),
  };
}
