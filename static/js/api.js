/** The server's HTTP routes. */

import { site } from "./site.js";

const PATIENCE_MS = 15000;

/**
 * Resolves to the answer, or rejects with a `Refusal`.
 * @param {string} path @param {{body?: object, token?: string, asFile?: boolean}} [request]
 * @returns {Promise<any>}
 */
export async function api(path, { body, token, asFile } = {}) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  let response;
  let answer;
  try {
    response = await fetch(`${site.root}/api/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        ...(body && { "content-type": "application/json" }),
        ...(token && { authorization: `Bearer ${token}` }),
      },
      // The server learns the site's address from it, and must not be sent a table's key in it.
      referrer: location.pathname,
      referrerPolicy: "same-origin",
      signal: patience.signal,
    });
    answer = await (asFile && response.ok ? response.blob() : response.json());
  } catch {
    throw { code: "unreachable" };
  }
  if (!response.ok) throw answer;
  return answer;
}

export const { catalog } = site;

/** @param {string | undefined} id */
export const gameOf = (id) => catalog.games.find((game) => game.id === id);
