/** What pops up beside a seat for a while: a word in the chat, a pass, a belief, a time-out. */

import { placeOf, type Scene } from "@/features/felt";
import { bdi, type Content, h } from "@/platform/dom";
import type { GameEvent } from "@/platform/protocol";
import { t } from "@/platform/words";
import { playerById } from "@/session/room-state";
import type { Visit } from "@/session/visit";
import { pixels } from "@/ui/boxes";
import { icon } from "@/ui/icons";
import { redrawIn } from "@/ui/stage";

const DEED_MS = 1800;
const SPEECH_MS = 4000;

function saying(event: GameEvent): Content {
  switch (event.type) {
    case "said":
      return event.reaction ? (
        <span class="reaction">{event.reaction}</span>
      ) : (
        bdi(event.text ?? "")
      );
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

export function bubbles(visit: Visit, scene: Scene) {
  const now = performance.now();
  /** The latest of each seat. */
  const shown = new Map<number, Content>();
  for (const { key, at, event } of [
    ...visit.story.chat.slice(-10),
    ...visit.story.log.slice(-20),
  ]) {
    const left = at + (event.type === "said" ? SPEECH_MS : DEED_MS) - now;
    const content = left > 0 && saying(event);
    if (!content) continue;
    const seat =
      "seat" in event
        ? event.seat
        : "player" in event
          ? playerById(visit, event.player)?.seat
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
    const bubble = (
      <span class="bubble" dir="auto" data-edge={edge}>
        {content}
      </span>
    );
    shown.set(
      seat,
      <div class="spot speech" key={key} aria-hidden="true" style={pixels(point)}>
        {bubble}
      </div>,
    );
  }
  return [...shown.values()];
}
