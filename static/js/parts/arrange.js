/** The sheet in which the host swaps seats, and so chooses the teams. */

import { gameOf } from "../api.js";
import { bdi, h } from "../dom.js";
import { nextPlayers } from "../roles.js";
import { closeSheet, openSheet, redraw } from "../stage.js";
import { t, words } from "../words.js";
import { button, setting, toggle } from "./controls.js";
import { seatedPlayers, swappingTable } from "./lobby-table.js";
import { chosenOptions, configure } from "./setup.js";

/** @param {import("../visit.js").Visit} visit */
export function open(visit) {
  /** @type {string | undefined} */
  let picked;

  /** @param {Player} player */
  function pick({ id }) {
    const order = seatedPlayers(visit.room).map((player) => player.id);
    const first = picked && order.includes(picked) ? picked : undefined;
    picked = first ? undefined : id;
    redraw();
    if (!first || first === id) return;
    const players = order.map((one) => (one === id ? first : one === first ? id : one));
    visit.command("arrange", { players });
  }

  /** @param {string} option */
  const switchFor = (option) =>
    option in (gameOf(visit.room.game)?.options ?? {}) &&
    setting(
      `option.${option}`,
      toggle(!!visit.room.rules[option], (on) =>
        configure(visit, { ...chosenOptions(visit), [option]: on }),
      ),
    );

  function sheet() {
    const { room } = visit;
    const first = visit.playerById(picked);
    const hint = first
      ? words("arrange.second", { name: h("b", null, bdi(first.name)) })
      : t("arrange.first");
    return [
      swappingTable(visit, picked, pick, h("p", { role: "status" }, hint)),
      (nextPlayers(room).length > 3 || !!room.rules.teams) && switchFor("teams"),
      switchFor("shuffle_seats"),
      button("arrange.done", () => closeSheet(), { kind: "gold", icon: "check" }),
    ];
  }
  openSheet("arrange", () => t("lobby.arrange"), sheet);
}
