/** The button that starts a round, in the lobby and after a round. */

import { bdi, h } from "../dom.js";
import { isShort, mayMoveOn } from "../roles.js";
import { t, words } from "../words.js";
import { shortText } from "./changes.js";
import { button } from "./controls.js";
import { addBotButton } from "./people.js";

/**
 * For anybody who may not deal, it says whom they wait for.
 * @param {import("../visit.js").Visit} visit @param {string} label The key of its words.
 */
export function dealButton(visit, label = "lobby.start") {
  const { room } = visit;
  if (!mayMoveOn(visit)) {
    const name = bdi(visit.playerById(room.host)?.name ?? "");
    return h("p.awaiting", null, words("lobby.waiting", { name }));
  }
  if (isShort(room)) {
    // The results say why, and the lobby has a button for a bot already.
    return room.phase === "lobby"
      ? h("p.awaiting", null, shortText(room))
      : addBotButton(visit, "gold.main");
  }
  return button("start", () => visit.command("start"), {
    kind: "gold.main",
    icon: "deal",
    label: t(label),
    "data-focus": true,
  });
}
