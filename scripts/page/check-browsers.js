/** `check-browsers.js [FOLDER]` fails if the page's sources need more than the oldest browsers have. */

import { readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { ESBUILD_TARGET } from "./browsers.js";
import { STATIC } from "./bundle.js";
import { checkScripts } from "./check-scripts.js";
import { checkStyles } from "./check-styles.js";

const top = resolve(process.argv[2] ?? STATIC);
const faults = await checkScripts(join(top, "src"));
for (const name of await readdir(join(top, "src"), { recursive: true })) {
  if (!name.endsWith(".css")) continue;
  const found = await checkStyles(await readFile(join(top, "src", name), "utf8"));
  faults.push(...found.map((fault) => `src/${name}: ${fault}`));
}
if (faults.length) {
  console.error(
    `Not in all of ${ESBUILD_TARGET.join(", ")} (see docs/develop/page.md):\n${faults.join("\n")}`,
  );
  process.exitCode = 1;
}
