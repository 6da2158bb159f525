/** The button that starts a round, in the lobby and after a round. */

import { gameOf } from "../api.js";
import { bdi, h } from "../dom.js";
import { t, words } from "../words.js";
import { button } from "./controls.js";
import { playersOf } from "./people.js";

/**
 * For anybody but the host, it says whom they wait for.
 * @param {import("../visit.js").Visit} visit @param {string} label The key of its words.
 */
export function dealButton(visit, label = "lobby.start") {
  const { room } = visit;
  const host = visit.playerById(room.host);
  if (host && !visit.isHost) {
    return h("p.awaiting", null, words("lobby.waiting", { name: bdi(host.name) }));
  }
  if (!host || playersOf(room).length < (gameOf(room.game)?.min_players ?? 2)) {
    return h("p.awaiting", null, t("lobby.alone"));
  }
  return button("start", () => visit.command("start"), {
    kind: "gold.main",
    icon: "deal",
    label: t(label),
    "data-focus": true,
  });
}
