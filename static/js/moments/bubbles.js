/** What pops up beside a seat for a while: a word in the chat, a pass, a belief, a time-out. */

import { bdi, h, icon } from "../dom.js";
import { redrawIn } from "../stage.js";
import { pixels } from "../table/boxes.js";
import { placeOf } from "../table/felt.js";
import { t } from "../words.js";

const DEED_MS = 1800;
const SPEECH_MS = 4000;

/** @param {GameEvent} event @returns {import("../dom.js").Content} */
function saying(event) {
  switch (event.type) {
    case "said":
      return event.reaction ? h("big", null, event.reaction) : bdi(event.text ?? "");
    case "challenged":
      return bdi(t(event.face ? "move.liar" : "move.challenge"));
    case "believed":
      return icon(event.why === "timeout" ? "clock" : "check");
    case "passed":
      return icon("pass");
    case "timed_out":
      return icon("clock");
    case "stand_in":
      return icon("bot");
    case "returned":
      return icon("catch");
    default:
      return null;
  }
}

/** @param {import("../visit.js").Visit} visit @param {import("../table/felt.js").Scene} scene */
export function bubbles(visit, scene) {
  const now = performance.now();
  /** The latest of each seat. @type {Map<number, import("../dom.js").Content>} */
  const shown = new Map();
  for (const { key, at, event } of [...visit.chat.slice(-10), ...visit.log.slice(-20)]) {
    const left = at + (event.type === "said" ? SPEECH_MS : DEED_MS) - now;
    const content = left > 0 && saying(event);
    if (!content) continue;
    const seat =
      "seat" in event
        ? event.seat
        : "player" in event
          ? visit.playerById(event.player)?.seat
          : null;
    if (seat === null || seat === undefined || seat >= scene.table.seats.length) continue;
    redrawIn(left);
    const { x, y, w, h: high, edge, portrait } = placeOf(scene, seat);
    const point = {
      left: { x: x + w, y },
      right: { x, y },
      top: { x: x + w / 2, y: y + high },
      bottom: { x: portrait.x, y },
    }[edge];
    const bubble = h("span.bubble", { dir: "auto", "data-edge": edge }, content);
    shown.set(
      seat,
      h("div.spot.speech", { key, "aria-hidden": true, style: pixels(point) }, bubble),
    );
  }
  return [...shown.values()];
}
