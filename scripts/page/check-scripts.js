/**
 * Finds the built-ins and DOM APIs that scripts use and the oldest browsers lack.
 *
 * The type checker does it, since only it knows what `x` is in `x.at(0)`. It gets the built-ins of
 * 2020, and a copy of its DOM library in which all that a browser lacks is optional. So
 * `navigator.vibrate?.(60)` passes, and `navigator.vibrate(60)` does not.
 */

import { spawnSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { feature, lacking } from "./browsers.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** 2020 without its `Intl`, whose `DisplayNames` came to Chrome in 81. */
const BUILT_INS = ["es2019", "es2020.promise"];
const MATCH_ALL =
  "interface String { matchAll(pattern: RegExp): IterableIterator<RegExpExecArray> }";

/** Options have no link to MDN, and a browser ignores one that it does not know. */
const OPTIONS = { AddEventListenerOptions: "signal" };

/** @param {string[]} flags */
const tsc = (...flags) =>
  spawnSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), ...flags], {
    encoding: "utf8",
  });

/** @param {string} page Such as `Element/replaceChildren`. */
function isMissingMember(page) {
  // What a window shares with a worker may link to the worker's page.
  const [owner, member = ""] = page.replace("DedicatedWorkerGlobalScope", "Window").split("/");
  const name = member.replace(/^on(\w+)/, "$1_event");
  const entry = feature("api", owner, name) ?? (owner === "Window" && feature("api", name));
  // It is enough to check that the whole interface is there, but any element can be created.
  const withoutOwner = owner.endsWith("Element") ? [] : lacking(feature("api", owner));
  return lacking(entry).some((browser) => !withoutOwner.includes(browser));
}

/** Each declaration follows a comment that links to its page on MDN. @param {string} library */
function withOptionalMembers(library) {
  let owner = "";
  let isMissing = false;
  /** A method's later overloads may have no comment. */
  let missingMember = "";
  return library
    .split("\n")
    .map((line) => {
      const page = line.match(/\[MDN Reference\]\(\S+\/Web\/API\/([\w/]+)/)?.[1];
      if (page) isMissing = isMissingMember(page);
      if (/^\s*(\/\*|\*|$)/.test(line)) return line;
      const wasMissing = isMissing;
      isMissing = false;

      const [, kind, name] = line.match(/^(interface|declare var|declare function) (\w+)/) ?? [];
      if (kind) {
        owner = name;
        missingMember = "";
        if (kind === "declare function") return wasMissing ? "" : line;
        const isOptional =
          kind === "declare var" && (wasMissing || lacking(feature("api", name)).length);
        return isOptional ? line.replace(": ", ": undefined | ") : line;
      }
      const [start, member] = line.match(/^ {4}(?:readonly )?(\w+)(?=[?:(<])/) ?? [];
      if (member && OPTIONS[owner] === member) return "";
      if (wasMissing) missingMember = member;
      return member && member === missingMember && line[start.length] !== "?"
        ? line.replace(start, "$&?")
        : line;
    })
    .join("\n");
}

/** @param {string} scripts A folder. @returns {Promise<string[]>} */
export async function checkScripts(scripts) {
  const tsconfig = join(ROOT, "tsconfig.json");
  const library = tsc("-p", tsconfig, "--listFilesOnly")
    .stdout.split(/\r?\n/)
    .find((path) => path.endsWith("lib.dom.d.ts"));
  const folder = await mkdtemp(join(tmpdir(), "takkart-"));
  try {
    // Its references would bring in newer built-ins.
    const dom = withOptionalMembers(await readFile(library, "utf8")).replace(
      /^\/\/\/ <reference.*/gm,
      "",
    );
    await writeFile(join(folder, "dom.d.ts"), `${dom}\n${MATCH_ALL}`);
    const compilerOptions = { lib: BUILT_INS, skipLibCheck: true };
    await writeFile(
      join(folder, "tsconfig.json"),
      JSON.stringify({ extends: tsconfig, compilerOptions, include: [scripts, "dom.d.ts"] }),
    );
    const { status, stdout, stderr } = tsc("-p", folder, "--pretty", "false");
    return status === 0 ? [] : `${stdout}${stderr}`.trim().split("\n");
  } finally {
    await rm(folder, { recursive: true });
  }
}
