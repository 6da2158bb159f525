/** Getting the page's own files over a link that loses requests, from a server that gets upgraded. */

import { site, upgradeTo } from "./site";

const PAUSES_MS = [200, 1000, 3000];
const PATIENCE_MS = 20000;
const UNREACHABLE = { code: "unreachable" };

const requests = new Map<string, Promise<unknown>>();
let retries = 0;

const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

/** @param path Under static/. */
const fileUrl = (path: string) => `${site.root}/static/${site.build}/${path}`;

/** Only a server with another build says that a file of this one is not there. */
async function reloadIfGone(url: string) {
  const response = await fetch(url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.status === 404) upgradeTo(`after ${site.build}`);
}

async function insist<Result>(path: string, get: (url: string) => Promise<Result>) {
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
 */
export function getFile<Result>(
  path: string,
  get: (url: string) => Promise<Result>,
): Promise<Result> {
  const request = requests.get(path) ?? insist(path, get);
  requests.set(path, request);
  return request as Promise<Result>;
}

/** For what the page cannot do without: tries for as long as the server is out of reach. */
export async function untilLoaded<Result>(
  get: () => Promise<Result>,
  onTrouble: () => void,
): Promise<Result> {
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

export async function getJson<Result>(url: string): Promise<Result> {
  const response = await fetch(url);
  if (!response.ok) throw response;
  return response.json();
}
