/** Between two people on one phone. No hand is behind it: the server sends none until it lifts. */

import { bdi, h } from "../dom.js";
import { avatar } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { told } from "../parts/log.js";
import { redraw } from "../stage.js";
import { t, words } from "../words.js";
import { placed } from "./boxes.js";
import { backButtons } from "./buttons.js";
import { clockFace } from "./clocks.js";
import { banner, refusalLine } from "./news.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** The events with which a person's own turn ends. */
const OWN_DEEDS = ["played", "claimed", "passed", "offered", "swapped", "gave", "color"];

/** @param {GameEvent} event @param {number} seat */
const endsTurnOf = (event, seat) =>
  "seat" in event &&
  event.seat === seat &&
  (event.type === "drew" ? event.why === "turn" : OWN_DEEDS.includes(event.type));

/** @param {Visit} visit @param {string} key @param {number} seat */
const heading = ({ room }, key, seat) =>
  h("h1", { tabindex: -1 }, words(key, { name: h("b", null, bdi(room.names[seat])) }));

/** @param {Visit} visit @param {number} seat @param {import("../dom.js").Content[]} content */
const row = ({ room }, seat, ...content) =>
  h("div.drape-row", null, avatar(room.avatars[seat]), content);

/** @param {Visit} visit @param {number} seat */
function recap(visit, seat) {
  const { log } = visit;
  const since = log.slice(log.map(({ event }) => endsTurnOf(event, seat)).lastIndexOf(true) + 1);
  const mount = (/** @type {Element} */ list) => list.scrollTo(0, 1e6);
  return h(
    "div.recap",
    null,
    h("h2", null, t("curtain.since")),
    h(
      "ol",
      { key: since.length, tabindex: 0, mount },
      since.length ? told(visit, since, "li") : h("li", null, t("log.empty")),
    ),
  );
}

/**
 * The button does not take the focus, or the key that played a card would open the next hand.
 * @param {Visit} visit @param {number} seat @param {number | null} msLeft
 */
function handOver(visit, seat, msLeft) {
  if (visit.playerAt(seat)?.stand_in) {
    return [
      heading(visit, "curtain.stand_in", seat),
      row(visit, seat, h("p", null, t("curtain.stand_in.about"))),
    ];
  }
  const lift = button("lift", () => visit.command("lift", { seat }), {
    kind: "gold",
    icon: "eye",
    label: words("curtain.lift", { name: bdi(visit.room.names[seat]) }),
  });
  const clock = msLeft !== null && clockFace("turn-clock", visit.heardAt + msLeft);
  return [heading(visit, "curtain.pass", seat), row(visit, seat, lift, clock)];
}

/** The phone stays with its last person while their drawn cards are on show. @param {Visit} visit */
function holdOn(visit) {
  const done = () => {
    visit.moments.drop(({ kind }) => kind === "drawn_cards");
    redraw();
  };
  return [
    heading(visit, "curtain.keep", visit.bottom),
    row(visit, visit.bottom, h("p", null, t("curtain.keep.about"))),
    // Not where the next person's button will come.
    h("div.drape-foot", null, button("shown.done", done, { kind: "cream", icon: "check" })),
  ];
}

/**
 * It hangs at the top, far from the hand and the pickers, where no late second tap can land.
 * @param {Visit} visit @param {Table} table @param {import("./layout.js").Layout} layout
 */
export function curtain(visit, { ms_left }, { panel, font }) {
  const seat = Number(visit.me.curtain);
  const isHeld = visit.moments.has("drawn_cards");
  const backs = backButtons(visit);
  return h(
    "section.drape.box",
    { key: seat, "data-fit": true, style: placed(panel, { font }) },
    isHeld ? holdOn(visit) : handOver(visit, seat, ms_left),
    banner(visit),
    refusalLine(visit),
    !isHeld && [backs.length > 0 && h("div.drape-foot", null, backs), recap(visit, seat)],
  );
}
