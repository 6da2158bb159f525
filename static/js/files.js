/** Getting the page's own files over a link that loses requests, from a server that gets upgraded. */

import { site, upgradeTo } from "./site.js";

const PAUSES_MS = [200, 1000, 3000];
const PATIENCE_MS = 20000;
const UNREACHABLE = { code: "unreachable" };

/** @type {Map<string, Promise<any>>} */
const requests = new Map();
let retries = 0;

/** @param {number} ms */
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** @param {string} path Under static/. */
const fileUrl = (path) => `${site.root}/static/${site.build}/${path}`;

/** Only a server with another build says that a file of this one is not there. @param {string} url */
async function reloadIfGone(url) {
  const response = await fetch(url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.status === 404) upgradeTo(`after ${site.build}`);
}

/** @template Result @param {string} path @param {(url: string) => Promise<Result>} get */
async function insist(path, get) {
  for (let attempt = 0; ; attempt++) {
    // A browser remembers that a module has failed, so every retry has an address of its own.
    const url = fileUrl(path) + (attempt ? `?retry=${++retries}` : "");
    try {
      return await Promise.race([get(url), pause(PATIENCE_MS).then(() => Promise.reject())]);
    } catch {
      reloadIfGone(fileUrl(path));
      if (attempt === PAUSES_MS.length) break;
      await pause(PAUSES_MS[attempt]);
    }
  }
  requests.delete(path);
  throw UNREACHABLE;
}

/**
 * Gets a file once, however often it is asked for. After a few tries it rejects with a `Refusal`,
 * and the next call starts afresh.
 * @template Result
 * @param {string} path @param {(url: string) => Promise<Result>} get @returns {Promise<Result>}
 */
export function getFile(path, get) {
  const request = requests.get(path) ?? insist(path, get);
  requests.set(path, request);
  return request;
}

/**
 * For what the page cannot do without: tries for as long as the server is out of reach.
 * @template Result
 * @param {() => Promise<Result>} get @param {() => void} onTrouble @returns {Promise<Result>}
 */
export async function untilLoaded(get, onTrouble) {
  for (;;) {
    try {
      return await get();
    } catch (error) {
      if (error !== UNREACHABLE) throw error;
      onTrouble();
      await pause(Math.max(...PAUSES_MS));
    }
  }
}

/** @param {string} url */
export async function getJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw response;
  return response.json();
}
