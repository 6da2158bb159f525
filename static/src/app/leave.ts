/** The question before a player leaves a room. */

import { matchWaits } from "@/features/people";
import { bdi } from "@/platform/dom";
import { allOf, t, words } from "@/platform/words";
import { leave } from "@/session/leaving";
import { hasMatch, isOwner } from "@/session/roles";
import { isOnThisPhone } from "@/session/room-state";
import type { Visit } from "@/session/visit";
import { confirmThen } from "@/ui/controls";
import { withPart } from "@/ui/lazy";

/** It says whom Leave takes, and what becomes of the room. */
export function askToLeave(visit: Visit) {
  if (visit.room.title) return withPart("kept", (part) => part.askHowToLeave(visit));
  const people = visit.room.players.filter(({ bot, wants }) => !bot && !wants);
  const here = people.filter((one) => isOnThisPhone(visit, one));
  const names = allOf(here.map(({ name }) => bdi(name)));
  const isLast = here.length === people.length;
  const sentences = [
    here.length > 1 ? words("room.leave.all", { names }) : t("room.leave.sure"),
    isLast ? t("room.leave.last") : isOwner(visit) && t("room.leave.owner"),
    hasMatch(visit.room) && t("room.leave.home"),
    matchWaits(visit.room),
  ];
  const question = sentences.map((sentence) => sentence && [sentence, " "]);
  confirmThen("room.leave", question, () => leave(visit), "door");
}
