/** A game that the host has paused. It shows no hand, since the phones are about to be put down. */

import { bdi, h, icon } from "../dom.js";
import { avatar } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { namePlate } from "../parts/lobby-table.js";
import { footer, sunburst } from "../parts/ornaments.js";
import { notesOn, presence } from "../parts/people.js";
import { matchWaits } from "../parts/waiting.js";
import { mayMoveOn } from "../roles.js";
import { t, words } from "../words.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** @param {Visit} visit @param {Player} player */
function place(visit, player) {
  const mark = presence(player)?.picture;
  return h(
    "li.place",
    { key: player.id, "data-mine": player.id === visit.me.player, "data-away": !player.online },
    h(
      "div",
      null,
      avatar(player.avatar),
      mark && h("span.pin", null, icon(mark)),
      namePlate(player),
    ),
    h("span.unseen", null, notesOn(visit, player)),
  );
}

/** @param {Visit} visit */
export function pause(visit) {
  const { players, seats, host } = visit.room;
  const people = players.filter(({ id, bot }) => seats.includes(id) && !bot);
  const away = people.filter(({ online }) => !online).length;
  const resume = () => visit.command("pause", { paused: false });
  const name = bdi(visit.playerById(host)?.name ?? "");
  return h(
    "main.paused",
    null,
    h(
      "div.rest",
      { tabindex: 0, role: "group", "aria-label": t("pause.title") },
      h("div.rest-sign", null, sunburst(), h("span.avatar", null, icon("pause"))),
      h("h1.cartouche", { tabindex: -1 }, t("pause.title")),
      h("p", null, t("pause.about"), " ", matchWaits(visit.room)),
      people.length > 1 && [
        h(
          "ul",
          { "aria-label": t("people") },
          people.map((player) => place(visit, player)),
        ),
        h("p", null, h("b", null, away ? t("pause.away", { count: away }) : t("pause.all_here"))),
      ],
    ),
    footer(
      mayMoveOn(visit)
        ? button("pause.resume", resume, { kind: "gold.main", icon: "play", "data-focus": true })
        : h("p.awaiting", null, words("pause.waiting", { name })),
    ),
  );
}
