/** Before the deal: a table whose seats fill, the rules, and the invitation. */

import { invitation } from "@/features/invite";
import { keepButton, kept, tableTitle } from "@/features/kept";
import {
  addBotButton,
  addPersonButton,
  dealButton,
  leaveOutButton,
  personRow,
  roomSettings,
} from "@/features/people";
import { gameIntro, lastRulesButton, openRules, quickChoices, ruleChips } from "@/features/rules";
import { type Content, h } from "@/platform/dom";
import { type Viewport, viewport } from "@/platform/viewport";
import { type Key, t } from "@/platform/words";
import { isHost, isSolo } from "@/session/roles";
import { playersOf } from "@/session/room-state";
import type { Visit } from "@/session/visit";
import { button } from "@/ui/controls";
import { ifLoaded, withPart } from "@/ui/lazy";
import { footer } from "@/ui/ornaments";
import { isOpen } from "@/ui/stage";
import { lobbyTable } from "./lobby-table";

const panel = (name: Key, ...content: Content[]) => (
  <section class="panel paper" key={name} data-panel={name} aria-label={t(name)}>
    {content}
  </section>
);

/** The rules, and the way to change them or to have them explained. */
const rulesLine = (visit: Visit) => (
  <div class="chips">
    {visit.room.title && <span class="chip">{t(`game.${visit.room.game}`)}</span>}
    {ruleChips(visit.room)}
    {isHost(visit)
      ? button("options", () => withPart("options", (part) => part.openOptions(visit)), {
          kind: "chip",
          icon: "pencil",
          label: t("lobby.change"),
        })
      : button("rules", () => openRules(visit), {
          kind: "chip",
          icon: "list",
          label: t("lobby.explain"),
        })}
    {isHost(visit) &&
      playersOf(visit.room).length > 2 &&
      button("lobby.arrange", () => withPart("options", (part) => part.openArrange(visit)), {
        kind: "chip",
        icon: "swap",
      })}
  </div>
);

/** The TV's lobby is one wide picture, whose words would be too small on any other screen. */
const isTvShaped = ({ width, height }: Viewport) => width > height && width >= 700 && height >= 380;

export function lobby(visit: Visit) {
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
      isHost(visit) && !isOpen("options") ? quickChoices(visit) : gameIntro(game),
      button("guide", () => withPart("guide", (part) => part.openGuide(game, rules)), {
        icon: "book",
      }),
    ),
  ];
  // People who share a phone need the game more than the code.
  if (visit.seat.onePhone) panels.reverse();
  return (
    <main class="lobby">
      <div class="heading">
        <h1 class="cartouche" tabindex={-1}>
          {title ? tableTitle(title) : t(`game.${game}`)}
        </h1>
      </div>
      <div class="scroller">
        <div class="column">
          {lobbyTable(visit)}
          {rulesLine(visit)}
          {leaveOutButton(visit)}
          {lastRulesButton(visit)}
        </div>
        <div class="column panels">
          {kept(visit)?.lobbyStandings(visit)}
          {panels}
          {!isSolo(visit) &&
            panel(
              "room",
              watchers.length > 0 && (
                <ul class="people column">{watchers.map((one) => personRow(visit, one))}</ul>
              ),
              !visit.seat.onePhone && addPersonButton(visit),
              roomSettings(visit),
            )}
        </div>
      </div>
      {footer(addBotButton(visit), dealButton(visit))}
    </main>
  );
}
