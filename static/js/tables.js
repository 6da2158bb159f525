/** What leads back to a kept table: the key in its link, and the seats that cookies remember. */

import { api } from "./api.js";
import { saved } from "./saved.js";
import { savedSeat, saveSeat } from "./tickets.js";

/** By code. @type {Map<string, string>} */
const keys = new Map();

/** @param {string} code @param {string} link The page's address, or a text that was pasted. */
export function noteKey(code, link) {
  const key = link.match(/[#?&]key=([\da-f]+)/i)?.[1];
  if (key) keys.set(code, key);
}

/** @param {string} code */
export const keyOf = (code) => keys.get(code);

/**
 * After `#`, where no request has it, and a bookmark or the browser's Share does.
 * Links of earlier releases have it in the query.
 * @param {string} code
 */
export function putKeyInAddress(code) {
  const address = new URL(location.href);
  address.searchParams.delete("key");
  if (keys.has(code)) address.hash = `key=${keys.get(code)}`;
  if (address.href !== location.href) history.replaceState(history.state, "", address.href);
}

/** @param {string} code */
const isListed = (code) => !!savedSeat(code) && !savedSeat(code)?.removed;

/** Puts back the seats that this browser has lost, or has taken for lost. Gives them. */
export async function recallTables() {
  /** @type {import("./generated/protocol.js").KeptTickets} */
  const { tables } = await api("tables").catch(() => ({ tables: [] }));
  const lost = tables.filter(
    ({ code, token }) => !isListed(code) && !saved().leaving?.some((one) => one.token === token),
  );
  for (const { code, token, title, watch } of lost) {
    const tv = watch && innerWidth > Math.max(innerHeight, 900);
    const before = saved().seats?.find((seat) => seat.token === token);
    saveSeat({ ...(before ?? { code, token, tv }), title, removed: false, carried: false });
  }
  return lost;
}
