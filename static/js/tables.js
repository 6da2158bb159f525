/** What leads back to a kept table: the key in its link, and the seats that cookies remember. */

import { api } from "./api.js";
import { saved, savedSeat, saveSeat } from "./saved.js";

/** By code. @type {Map<string, string>} */
const keys = new Map();

/** @param {string} code @param {string} link The page's address, or a text that was pasted. */
export function noteKey(code, link) {
  const key = link.match(/[?&]key=([\da-f]+)/i)?.[1];
  if (key) keys.set(code, key);
}

/** @param {string} code */
export const keyOf = (code) => keys.get(code);

/** Puts back the seats that this browser's storage has lost. Gives them. */
export async function recallTables() {
  /** @type {import("./generated/protocol.js").KeptTickets} */
  const { tables } = await api("tables").catch(() => ({ tables: [] }));
  const lost = tables.filter(
    ({ code, token }) => !savedSeat(code) && !saved().leaving?.some((one) => one.token === token),
  );
  for (const { code, token, title, watch } of lost) {
    saveSeat({ code, token, title, tv: watch && innerWidth > Math.max(innerHeight, 900) });
  }
  return lost;
}
