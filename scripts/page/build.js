/** `build.js [--check] [FOLDER]` rewrites static/built/, or only says whether it is up to date. */

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundle, STATIC, staleFiles, writeBundle } from "./bundle.js";

const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});
const top = resolve(positionals[0] ?? STATIC);

try {
  const files = await bundle(top);
  if (!values.check) await writeBundle(top, files);
  const stale = await staleFiles(top, files);
  if (stale.length) throw new Error(`Run \`npm run build\`. Out of date: ${stale.join(", ")}`);
} catch (error) {
  // esbuild has printed its own errors.
  if (!error.errors) console.error(error.message);
  process.exitCode = 1;
}
