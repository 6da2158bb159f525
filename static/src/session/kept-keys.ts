/** What leads back to a kept table: the key in its link, and the seats that cookies remember. */

import { api } from "@/platform/api";
import type { KeptTickets } from "@/platform/protocol";
import { saved } from "@/platform/saved";
import { savedSeat, saveSeat } from "./tickets";

/** By code. */
const keys = new Map<string, string>();

/** @param link The page's address, or a text that was pasted. */
export function noteKey(code: string, link: string) {
  const key = link.match(/[#?&]key=([\da-f]+)/i)?.[1];
  if (key) keys.set(code, key);
}

export const keyOf = (code: string) => keys.get(code);

/**
 * After `#`, where no request has it, and a bookmark or the browser's Share does.
 * Links of earlier releases have it in the query.
 */
export function putKeyInAddress(code: string) {
  const address = new URL(location.href);
  address.searchParams.delete("key");
  if (keys.has(code)) address.hash = `key=${keys.get(code)}`;
  if (address.href !== location.href) history.replaceState(history.state, "", address.href);
}

const isListed = (code: string) => !!savedSeat(code) && !savedSeat(code)?.removed;

/** Puts back the seats that this browser has lost, or has taken for lost. Gives them. */
export async function recallTables() {
  const { tables } = await api<KeptTickets>("tables").catch(() => ({ tables: [] }));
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
