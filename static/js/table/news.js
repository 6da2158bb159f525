/** The words between the felt and the hand: what to do, and under it what has just happened. */

import { h, icon } from "../dom.js";

import { redrawIn } from "../stage.js";
import { tell } from "../telling.js";
import { hasWords, refusalText, t } from "../words.js";
import { placed } from "./boxes.js";
import { markFacts, ruleMarks } from "./marks.js";
import { prompt } from "./prompt.js";

/** @typedef {import("../visit.js").Visit} Visit */

const REFUSAL_MS = 3500;

/** What is wrong with the link, if anything. @param {Visit} visit */
export function linkTrouble({ link: { status, reason } }) {
  if (status === "up" || status === "connecting") return null;
  const isLimit = reason !== "store_unavailable" && hasWords(`error.${reason}`);
  return t(isLimit ? `error.${reason}` : `link.${status}`);
}

/** It takes room of its own, and never lies over anything. @param {Visit} visit */
export function banner(visit) {
  const text = linkTrouble(visit);
  return h("p.banner", { role: "status" }, text && [icon("offline"), text]);
}

/** Why the last move was not made. It fades, and the instruction stays. @param {Visit} visit */
export function refusalLine({ refusal }) {
  const left = refusal ? refusal.at + REFUSAL_MS - performance.now() : 0;
  if (left > 0) redrawIn(left);
  const text = refusal && left > 0 && (refusal.isLost ? t("link.move_lost") : refusalText(refusal));
  return h("p.refusal", { role: "alert" }, text && h("span", { key: refusal.at }, text));
}

/** The events of the moment on show, or else the latest. @param {Visit} visit */
function ticker(visit) {
  const { moments, log, room } = visit;
  const latest = log.filter(({ event }) => event.type !== "shown").slice(-1);
  const events = moments.current?.events ?? latest.map(({ event }) => event);
  const lines = events.map((event) => h("span.line", null, tell(event, room.names, room.game)));
  return h("p.ticker", null, lines);
}

/** What a house rule's mark means for the card that is about to be chosen. @param {Visit} visit @param {Table} table */
function ownMarks(visit, { seats }) {
  const marks = seats[visit.me.seat ?? -1]?.marks;
  if (!marks || !visit.isAsked || visit.moments.current) return null;
  return h("p.ticker.own-marks", null, ruleMarks(marks), markFacts(marks, "mine").join(t("comma")));
}

/** @param {Visit} visit @param {Table} table @param {import("./layout.js").Layout} layout */
export function news(visit, table, { words, font }) {
  const isWanted =
    visit.isAsked || visit.moves.some((move) => move.do !== "uno" && move.do !== "catch");
  const { ms = 0, events = [] } = visit.moments.current ?? {};
  const isDrama = !isWanted && ms >= 700;
  return h(
    "div.captions.box",
    {
      "data-fit": true,
      "data-wanted": isWanted,
      "data-drama": isDrama,
      style: placed(words, { font }),
    },
    // A verdict's two lines need all the room, and the seats show whose turn it is.
    h("p.prompt", { id: "prompt", hidden: isDrama && events.length > 1 }, prompt(visit, table)),
    banner(visit),
    refusalLine(visit),
    ownMarks(visit, table) ?? ticker(visit),
  );
}
