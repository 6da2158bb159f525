/** Between two people on one phone. No hand is behind it: the server sends none until it lifts. */

import { bdi, h } from "../dom.js";
import { avatar } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { told } from "../parts/log.js";
import { t, words } from "../words.js";
import { placed } from "./boxes.js";
import { clockFace } from "./clocks.js";
import { banner, refusalLine } from "./news.js";

/** The events with which a person's own turn ends. */
const OWN_DEEDS = ["played", "claimed", "passed", "offered", "swapped", "gave", "color"];

/** @param {GameEvent} event @param {number} seat */
const endsTurnOf = (event, seat) =>
  "seat" in event &&
  event.seat === seat &&
  (event.type === "drew" ? event.why === "turn" : OWN_DEEDS.includes(event.type));

/**
 * It hangs at the top, far from the hand and the pickers, where no late second tap can land.
 * @param {import("../visit.js").Visit} visit @param {Table} table
 * @param {import("./layout.js").Layout} layout
 */
export function curtain(visit, { ms_left }, { panel, font }) {
  const seat = Number(visit.me.curtain);
  const name = bdi(visit.room.names[seat]);
  const { log } = visit;
  const since = log.slice(log.map(({ event }) => endsTurnOf(event, seat)).lastIndexOf(true) + 1);
  const mount = (/** @type {Element} */ list) => list.scrollTo(0, 1e6);
  return h(
    "section.drape.box",
    { key: seat, "data-fit": true, style: placed(panel, { font }) },
    h("h1", { tabindex: -1 }, words("curtain.pass", { name: h("b", null, name) })),
    h(
      "div.drape-row",
      null,
      avatar(visit.room.avatars[seat]),
      button("lift", () => visit.command("lift", { seat }), {
        kind: "gold",
        icon: "eye",
        label: words("curtain.lift", { name }),
        "data-focus": true,
      }),
      ms_left !== null && clockFace("turn-clock", visit.heardAt + ms_left),
    ),
    banner(visit),
    refusalLine(visit),
    h(
      "div.recap",
      null,
      h("h2", null, t("curtain.since")),
      h(
        "ol",
        { key: since.length, tabindex: 0, mount },
        since.length ? told(visit, since, "li") : h("li", null, t("log.empty")),
      ),
    ),
  );
}
