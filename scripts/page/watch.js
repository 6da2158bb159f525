/**
 * Builds with source maps after every change, and restarts a server with the new files. An open
 * room then reloads itself. Takes the flags of `takkart serve`.
 */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { join } from "node:path";
import { bundle, STATIC, writeBundle } from "./bundle.js";

/** An editor may save a file in several steps. */
const SETTLE_MS = 100;

/** @type {{process: import("node:child_process").ChildProcess, ended: Promise<unknown>} | undefined} */
let server;
let work = Promise.resolve();
/** @type {NodeJS.Timeout | undefined} */
let timer;

async function stopServer() {
  server?.process.kill();
  await server?.ended;
}

async function rebuild() {
  await writeBundle(STATIC, await bundle(STATIC, true));
  await stopServer();
  const child = spawn(join(STATIC, "../scripts/serve"), process.argv.slice(2), {
    stdio: "inherit",
  });
  server = { process: child, ended: once(child, "exit") };
}

/** Source maps are not committed, so the last build has none. */
async function finish() {
  watcher.close();
  clearTimeout(timer);
  await stopServer();
  await writeBundle(STATIC, await bundle(STATIC));
}

/** One job at a time. esbuild prints its own errors. @param {() => Promise<void>} job */
function queue(job) {
  work = work.then(job).catch((error) => error.errors || console.error(error.message));
}

const watcher = watch(STATIC, { recursive: true }, (_, path) => {
  if (path?.startsWith("built")) return;
  clearTimeout(timer);
  timer = setTimeout(queue, SETTLE_MS, rebuild);
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => queue(finish));
queue(rebuild);
