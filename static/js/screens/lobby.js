/** Before the deal: the invitation, the players, the game and its rules. */

import { gameOf } from "../api.js";
import { bdi, h } from "../dom.js";
import { button } from "../parts/controls.js";
import { emblem, openGuide } from "../parts/games.js";
import { invitation } from "../parts/invite.js";
import { optionsForm } from "../parts/options.js";
import { people, playersOf, roomSettings } from "../parts/people.js";
import { rulesInForce } from "../parts/rules.js";
import { t, words } from "../words.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {string} name @param {import("../dom.js").Content[]} content */
const panel = (name, ...content) =>
  h("section.panel.paper", { key: name, "data-panel": name }, h("h2", null, t(name)), content);

/**
 * The host's button to deal, or whom the others wait for.
 * @param {Visit} visit
 * @param {string} label
 */
export function dealButton(visit, label) {
  const { room } = visit;
  if (!visit.isHost) {
    return h(
      "p.awaiting",
      null,
      words("lobby.waiting", { name: bdi(visit.playerById(room.host)?.name ?? "") }),
    );
  }
  if (playersOf(room).length < (gameOf(room.game)?.min_players ?? 2)) {
    return h("p.awaiting", null, t("lobby.alone"));
  }
  return button("start", () => visit.command("start"), {
    kind: "gold.large",
    label: t(label),
    "data-focus": true,
  });
}

/** @param {Visit} visit */
export function lobby(visit) {
  const { code, game, rules } = visit.room;
  const invite = panel("invite", invitation(code));
  const guide = button("guide", () => openGuide(game, rules), { icon: "book" });
  const rulesPanel = panel(
    "rules",
    !visit.isHost &&
      h(
        "div.game-intro",
        null,
        emblem(game),
        h("p", null, h("b", null, t(`game.${game}`)), t(`game.${game}.about`)),
      ),
    rulesInForce(game, rules),
    guide,
  );
  const peoplePanel = panel("people", people(visit));
  const roomPanel = panel("room", roomSettings(visit));
  // A guest has come already, and needs the rules more than the code.
  /** @type {import("../dom.js").Content[]} */
  let columns = [
    [rulesPanel, peoplePanel],
    [invite, roomPanel],
  ];
  if (visit.isHost || visit.player?.watch) {
    const setUp = [visit.isHost && panel("game", optionsForm(visit)), rulesPanel];
    columns = visit.seat.onePhone
      ? [
          [peoplePanel, ...setUp],
          [invite, roomPanel],
        ]
      : [
          [invite, peoplePanel],
          [...setUp, roomPanel],
        ];
  }
  return h(
    "main.lobby",
    null,
    h("h1.unseen", { tabindex: -1 }, t("lobby")),
    h(
      "div.scroller",
      null,
      h(
        "div.panels",
        null,
        columns.map((column) => h("div.column", null, column)),
      ),
    ),
    h("div.footer", null, dealButton(visit, "lobby.start")),
  );
}
