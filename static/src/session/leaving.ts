/** Leaving a room for good, also while the link is down. */

import { save, saved } from "@/platform/saved";
import { go } from "@/platform/site";
import { Link } from "./link";
import { myPlayer } from "./room-state";
import { forgetSeat } from "./tickets";
import type { Visit } from "./visit";

const PATIENCE_MS = 1500;

/** The tokens for which a link is at work. */
const underWay = new Set<string>();

const haveLeft = (token: string) =>
  save({ leaving: saved().leaving?.filter((seat) => seat.token !== token) });

/** Tells the rooms that could not be told at the time, as soon as they can be reached. */
export function finishLeaving() {
  for (const { code, token, forget } of saved().leaving ?? []) {
    if (underWay.has(token)) continue;
    underWay.add(token);
    const onStatus = () => ["no_seat", "no_room"].includes(link.status) && haveLeft(token);
    const link = new Link(code, token, () => {}, onStatus);
    link.send({ type: "leave", forget });
  }
}

/** @param forget At a kept table, their record is erased too. */
export async function leave(visit: Visit, forget?: boolean) {
  const { link } = visit;
  const { code, token } = visit.seat;
  const isAsking = !!myPlayer(visit)?.wants;
  forgetSeat(token);
  save({ leaving: [...(saved().leaving ?? []), { code, token, forget }] });
  const isDone = await Promise.race([
    link.send({ type: "leave", forget }).then((refusal) => !refusal),
    new Promise((done) => setTimeout(done, link.status === "up" ? PATIENCE_MS : 0)),
  ]);
  if (isDone) haveLeft(token);
  // Somebody who takes back a request may want to come in another way.
  go(isAsking ? code : undefined);
  finishLeaving();
}
