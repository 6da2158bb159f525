/** The ways from a room into the bundle for kept tables, which other rooms never load. */

import { h } from "../dom.js";
import { ifLoaded } from "../lazy.js";
import { load } from "../load.js";
import { sayUnreachable } from "../open.js";
import { isOwner } from "../roles.js";
import { site } from "../site.js";
import { button } from "./controls.js";

/** @typedef {import("../visit.js").Visit} Visit */

const SHORT_TITLE = 15;

/** The parts of a kept table, once they have come. @param {Visit} visit */
export const kept = (visit) => (visit.room?.title ? ifLoaded("kept") : null);

/** @param {string} title */
export const tableTitle = (title) =>
  h(title.length > SHORT_TITLE ? "bdi.long-title" : "bdi", null, title);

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
