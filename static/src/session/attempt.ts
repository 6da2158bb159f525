/** Requests that a tap starts, and that must not run twice. */

import type { Refusal } from "@/platform/protocol";
import { refusalText } from "@/platform/words";
import { redraw, toast } from "@/ui/stage";

let busyWith = "";

export const isBusy = (name: string) => busyWith === name;

/** One request at a time, so that taps during a slow answer take no second seat. */
export async function attempt(name: string, request: () => Promise<unknown>) {
  if (busyWith) return;
  busyWith = name;
  // An earlier refusal would otherwise follow the player into the room.
  toast("");
  await request().catch((refusal: Refusal) => toast(refusalText(refusal)));
  busyWith = "";
  redraw();
}
