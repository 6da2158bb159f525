/** The sheet in which the host swaps seats, and so chooses the teams. */

import { swappingTable } from "@/features/lobby";
import { chosenOptions, configure } from "@/features/rules";
import { bdi, h } from "@/platform/dom";
import type { OptionName, Player } from "@/platform/protocol";
import { gameOf } from "@/platform/site";
import { t, words } from "@/platform/words";
import { command } from "@/session/commands";
import { nextPlayers } from "@/session/roles";
import { playerById, seatedPlayers } from "@/session/room-state";
import type { Visit } from "@/session/visit";
import { button, setting, toggle } from "@/ui/controls";
import { closeSheet, openSheet, redraw } from "@/ui/stage";

export function openArrange(visit: Visit) {
  let picked: string | undefined;

  function pick({ id }: Player) {
    const order = seatedPlayers(visit.room).map((player) => player.id);
    const first = picked && order.includes(picked) ? picked : undefined;
    picked = first ? undefined : id;
    redraw();
    if (!first || first === id) return;
    const players = order.map((one) => (one === id ? first : one === first ? id : one));
    command(visit, { type: "arrange", players });
  }

  const switchFor = (option: OptionName) =>
    option in (gameOf(visit.room.game)?.options ?? {}) &&
    setting(
      `option.${option}`,
      toggle(!!visit.room.rules[option], (on) =>
        configure(visit, { ...chosenOptions(visit), [option]: on }),
      ),
    );

  function sheet() {
    const { room } = visit;
    const first = playerById(visit, picked);
    const hint = first
      ? words("arrange.second", { name: <b>{bdi(first.name)}</b> })
      : t("arrange.first");
    return [
      swappingTable(visit, picked, pick, <p role="status">{hint}</p>),
      (nextPlayers(room).length > 3 || !!room.rules.teams) && switchFor("teams"),
      switchFor("shuffle_seats"),
      button("arrange.done", () => closeSheet(), { kind: "gold", icon: "check" }),
    ];
  }
  openSheet("arrange", () => t("lobby.arrange"), sheet);
}
