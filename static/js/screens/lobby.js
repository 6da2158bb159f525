/** Before the deal: a table whose seats fill, the rules, and the invitation. */

import { h } from "../dom.js";
import { ifLoaded } from "../lazy.js";
import { openBundle } from "../open.js";
import { button } from "../parts/controls.js";
import { dealButton } from "../parts/deal.js";
import { invitation } from "../parts/invite.js";
import { keepButton, kept, tableTitle } from "../parts/keeping.js";
import { lastRulesButton } from "../parts/last-rules.js";
import { lobbyTable } from "../parts/lobby-table.js";
import { footer } from "../parts/ornaments.js";
import { addBotButton, addPersonButton, isSolo, personRow, playersOf } from "../parts/people.js";
import { roomSettings } from "../parts/room-settings.js";
import { gameIntro, openRules, ruleChips } from "../parts/rules.js";
import { quickChoices } from "../parts/setup.js";
import { leaveOutButton } from "../parts/waiting.js";
import { isOpen } from "../stage.js";
import { viewport } from "../viewport.js";
import { t } from "../words.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {string} name @param {import("../dom.js").Content[]} content */
const panel = (name, ...content) =>
  h("section.panel.paper", { key: name, "data-panel": name, "aria-label": t(name) }, content);

/** The rules, and the way to change them or to have them explained. @param {Visit} visit */
const rulesLine = (visit) =>
  h(
    "div.chips",
    null,
    visit.room.title && h("span.chip", null, t(`game.${visit.room.game}`)),
    ruleChips(visit.room),
    visit.isHost
      ? button("options", () => openBundle("options", visit), {
          kind: "chip",
          icon: "pencil",
          label: t("lobby.change"),
        })
      : button("rules", () => openRules(visit), {
          kind: "chip",
          icon: "list",
          label: t("lobby.explain"),
        }),
    visit.isHost &&
      playersOf(visit.room).length > 2 &&
      button("lobby.arrange", () => openBundle("arrange", visit), {
        kind: "chip",
        icon: "swap",
      }),
  );

/**
 * The TV's lobby is one wide picture, whose words would be too small on any other screen.
 * @param {import("../viewport.js").Viewport} viewport
 */
const isTvShaped = ({ width, height }) => width > height && width >= 700 && height >= 380;

/** @param {Visit} visit */
export function lobby(visit) {
  const tv = visit.seat.tv && isTvShaped(viewport()) && ifLoaded("tv");
  if (tv) return tv.tvLobby(visit, rulesLine(visit));

  const { code, game, rules, players, title } = visit.room;
  const watchers = players.filter(({ watch, wants }) => watch && !wants);
  const panels = [
    !isSolo(visit) &&
      panel("invite", invitation(code), kept(visit)?.tableButton(visit) ?? keepButton(visit)),
    panel(
      "game",
      // The sheet of options has the same choices, and they are on the page only once.
      visit.isHost && !isOpen("options") ? quickChoices(visit) : gameIntro(game),
      button("guide", () => openBundle("guide", game, rules), { icon: "book" }),
    ),
  ];
  // People who share a phone need the game more than the code.
  if (visit.seat.onePhone) panels.reverse();
  return h(
    "main.lobby",
    null,
    h(
      "div.heading",
      null,
      h("h1.cartouche", { tabindex: -1 }, title ? tableTitle(title) : t(`game.${game}`)),
    ),
    h(
      "div.scroller",
      null,
      h(
        "div.column",
        null,
        lobbyTable(visit),
        rulesLine(visit),
        leaveOutButton(visit),
        lastRulesButton(visit),
      ),
      h(
        "div.column.panels",
        null,
        kept(visit)?.lobbyStandings(visit),
        panels,
        !isSolo(visit) &&
          panel(
            "room",
            watchers.length > 0 &&
              h(
                "ul.people.column",
                null,
                watchers.map((one) => personRow(visit, one)),
              ),
            !visit.seat.onePhone && addPersonButton(visit),
            roomSettings(visit),
          ),
      ),
    ),
    footer(addBotButton(visit), dealButton(visit)),
  );
}
