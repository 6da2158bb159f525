/** The ways from a room into the bundle for kept tables, which other rooms never load. */

import { h } from "../dom.js";
import { load } from "../load.js";
import { isOwner } from "../roles.js";
import { site } from "../site.js";
import { redraw } from "../stage.js";
import { button } from "./controls.js";
import { sayUnreachable } from "./games.js";

/** @typedef {import("../visit.js").Visit} Visit */

const SHORT_TITLE = 15;

/** @type {import("../load.js").Bundles["kept"] | undefined} */
let bundle;

/** The parts of a kept table, once they have come. @param {Visit} visit */
export const kept = (visit) => (visit.room.title ? bundle : undefined);

/** For every state. @param {Visit} visit */
export function followKeptTable(visit) {
  if (!visit.room.title || !visit.player || visit.player.wants) return;
  if (bundle) return bundle.follow(visit);
  load("kept").then(
    (loaded) => {
      bundle = loaded;
      bundle.follow(visit);
      redraw();
    },
    () => {},
  );
}

/** @param {string} title */
export const tableTitle = (title) =>
  h(title.length > SHORT_TITLE ? "bdi.long-title" : "bdi", null, title);

export const exitKeptTable = () => bundle?.exit();

/** @param {Visit} visit @param {string} [kind] */
export const keepButton = (visit, kind) =>
  site.keptTables &&
  !visit.room.title &&
  !visit.seat.tv &&
  isOwner(visit) &&
  (!visit.seat.solo || visit.room.players.filter(({ bot }) => !bot).length > 1) &&
  button("keep", () => load("kept").then((parts) => parts.openKeep(visit), sayUnreachable), {
    kind,
    icon: "star",
  });
