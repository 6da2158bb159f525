/** What a subscribed page does by itself while it is in a room. */

import { site } from "@/platform/site";
import { language } from "@/platform/words";
import { mayHaveWorker } from "@/platform/worker";
import { perVisit, type Visit } from "@/session/visit";
import { renewSubscriptions } from "./subscription";

const RETRY_MS = 2500;

/** Whoever looks at the table needs no notification of it. */
async function clearNotifications(tag: string) {
  const registration = await navigator.serviceWorker.getRegistration(`${site.root}/`);
  for (const shown of (await registration?.getNotifications?.({ tag })) ?? []) shown.close();
}

const following = perVisit((visit) => {
  /** As the room believes. */
  let isHidden = false;
  let seenStep: number | undefined;
  let retry = 0;

  async function report() {
    const hidden = document.hidden;
    isHidden = hidden;
    const refusal = await visit.link.send({ type: "hide", hidden, step: seenStep });
    clearTimeout(retry);
    if (refusal?.code === "rate_limited") retry = setTimeout(report, RETRY_MS);
  }

  function look() {
    if (!document.hidden) {
      seenStep = visit.table?.step;
      if (mayHaveWorker()) clearNotifications(visit.seat.code).catch(() => {});
    }
    if (isHidden !== document.hidden) report();
  }

  visit.subscribe(({ history }) => {
    if (!document.hidden) seenStep = visit.table?.step;
    if (!history) return;
    // The room takes a new socket for a page that is on show.
    isHidden = false;
    look();
  });
  document.addEventListener("visibilitychange", look);
  visit.onClose(() => document.removeEventListener("visibilitychange", look));
  look();
  return { language: language() };
});

/** For every draw. */
export function follow(visit: Visit) {
  const state = following(visit);
  if (state.language !== language()) renewSubscriptions();
  state.language = language();
}
