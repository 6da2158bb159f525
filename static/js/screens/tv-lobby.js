/** A TV before the deal: the QR code under an arch, and everyone who has sat down. */

import { bdi, h, icon } from "../dom.js";
import { avatar } from "../parts/avatar.js";
import { dealButton } from "../parts/deal.js";
import { linkTo, qrCode } from "../parts/invite.js";
import { kept, tableTitle } from "../parts/keeping.js";
import { languageButton } from "../parts/language-picker.js";
import { namePlate, seatedPlayers, teamPin } from "../parts/lobby-table.js";
import { crown, footer, sunburst, wordmark } from "../parts/ornaments.js";
import { addBotButton, freeSeats, notesOn, playersOf, presence } from "../parts/people.js";
import { roomCode, t, words } from "../words.js";

/** @typedef {import("../visit.js").Visit} Visit */

const MIN_COLUMNS = 3;

/** A pointed arch, `inset` from the outer edge. @param {number} inset */
function archPath(inset) {
  const [half, top, shoulder] = [256 - inset, 4 + inset * 1.25, 180 + inset / 4];
  const [low, high] = [shoulder - (shoulder - top) * 0.62, top + (shoulder - top) * 0.36];
  return (
    `M${-half} 2000V${shoulder}C${-half} ${low} ${-half * 0.3} ${high} 0 ${top}` +
    `C${half * 0.3} ${high} ${half} ${low} ${half} ${shoulder}V2000`
  );
}

/** @param {string} code */
function gate(code) {
  const address = linkTo(code)
    .split(`/r/${code}`)[0]
    .replace(/^\w+:\/\//, "");
  return h(
    "div.gate",
    null,
    h(
      "svg",
      { viewBox: "-260 0 520 706", "aria-hidden": true },
      h("path.gate-frame", { d: archPath(0) }),
      h("path.gate-studs", { d: archPath(12) }),
      h("path.gate-opening", { d: archPath(24) }),
    ),
    h("h2", null, t("tv.scan")),
    qrCode(code),
    h("p.invite-code", null, h("span.unseen", null, t("room.code")), roomCode(code)),
    h("p.gate-address", { dir: "ltr" }, address),
  );
}

/** @param {Visit} visit @param {Player} player @param {boolean} isNewest */
function guest(visit, player, isNewest) {
  const mark = presence(player)?.picture ?? (player.id === visit.room.host && "deal");
  return h(
    "li.place",
    { key: player.id, "data-player": player.id, "data-newest": isNewest },
    isNewest && sunburst(),
    avatar(player.avatar),
    kept(visit)?.leaderOf(visit) === player.id && crown(),
    mark && h("span.pin", null, icon(mark)),
    teamPin(visit.room, player),
    namePlate(player),
    h("span.unseen", null, notesOn(visit, player)),
  );
}

/** @param {Visit} visit @param {import("../dom.js").Content} rules */
export function tvLobby(visit, rules) {
  const players = seatedPlayers(visit.room);
  const { title, game } = visit.room;
  const leaders = kept(visit)?.tvStandings(visit);
  const newest = playersOf(visit.room).pop();
  const free = Math.max(freeSeats(visit.room), 0);
  // Two rows, with as few seats as leave one empty, so that names have room.
  const columns = Math.max(MIN_COLUMNS, Math.ceil((players.length + Math.min(free, 1)) / 2));
  const seats = Math.min(2 * columns, players.length + free);
  const news = newest && [
    words("tv.sat_down", { name: h("b", null, bdi(newest.name)) }),
    " ",
    t(free ? "tv.here" : "tv.all_here", { count: players.length }),
  ];
  return h(
    "main.lobby.tv-lobby",
    null,
    gate(visit.room.code),
    h(
      "div.hall",
      { "data-leaders": !!leaders },
      !leaders && wordmark(),
      h("h1.cartouche", { tabindex: -1 }, title ? tableTitle(title) : t(`game.${game}`)),
      h(
        "div.guests",
        { style: { columns } },
        h(
          "ul.people",
          { "aria-label": t("people") },
          players.map((player) => guest(visit, player, player === newest)),
        ),
        h(
          "div",
          null,
          Array.from({ length: seats }, (_, index) =>
            h("span", null, index >= players.length && h("span.empty", null, icon("plus"))),
          ),
        ),
      ),
      h("p.news", null, news || t("tv.nobody")),
      leaders,
      rules,
    ),
    footer(languageButton(), addBotButton(visit), dealButton(visit)),
  );
}
