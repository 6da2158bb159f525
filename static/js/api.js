/** The server's HTTP routes. */

import { site } from "./site.js";

const PATIENCE_MS = 15000;

/**
 * Resolves to the answer, or rejects with a `Refusal`.
 * @param {string} path @param {{body?: object, token?: string}} [request] @returns {Promise<any>}
 */
export async function api(path, { body, token } = {}) {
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
      signal: patience.signal,
    });
    answer = await response.json();
  } catch {
    throw { code: "unreachable" };
  }
  if (!response.ok) throw answer;
  return answer;
}

export const { catalog } = site;

/** @param {string | undefined} id */
export const gameOf = (id) => catalog.games.find((game) => game.id === id);
