/** Between two people on one phone. No hand is behind it: the server sends none until it lifts. */

import { bdi, h } from "../dom.js";
import { callButtons } from "../parts/actions.js";
import { avatar } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { told } from "../parts/log.js";
import { colorMarker, discardPile } from "../parts/piles.js";
import { catchButton } from "../parts/seats.js";
import { t, words } from "../words.js";

/** The events with which a person's own turn ends. */
const OWN_DEEDS = ["played", "claimed", "passed", "offered", "swapped", "gave", "color"];

/** @param {import("../visit.js").Visit} visit @param {number} seat */
function sinceLastTurn({ log }, seat) {
  const isOwn = log.map(
    ({ event }) => event.seat === seat && (OWN_DEEDS.includes(event.type) || event.why === "turn"),
  );
  return log.slice(isOwn.lastIndexOf(true) + 1);
}

/** @param {import("../visit.js").Visit} visit @param {Table} table */
export function curtain(visit, table) {
  const seat = Number(visit.me.curtain);
  const { names } = visit.room;
  const name = bdi(names[seat]);
  const news = sinceLastTurn(visit, seat);
  const catches = [...visit.exposed.keys()].map((target) => {
    const control = catchButton(visit, target);
    return (
      control &&
      h(
        "span.catch-row",
        { key: target },
        h("span", { "aria-hidden": true }, bdi(names[target])),
        control,
      )
    );
  });
  const mount = (/** @type {Element} */ list) => list.scrollTo(0, 1e6);
  return h(
    "main.curtain",
    { key: seat, "data-step": table.step, "data-curtain": seat },
    h(
      "div.curtain-name",
      null,
      avatar(names[seat]),
      h("h1", { tabindex: -1 }, words("curtain.pass", { name: h("b", null, name) })),
    ),
    // Far from where the hand is, so that a doubled tap neither lifts it nor plays a card.
    button("lift", () => visit.command("lift", { seat }), {
      kind: "gold.large",
      icon: "eye",
      label: words("curtain.lift", { name }),
      "data-focus": true,
    }),
    h(
      "section.recap",
      null,
      h("div.recap-top", null, discardPile(visit, table), colorMarker(table.color)),
      h(
        "div",
        null,
        h("h2", null, t("curtain.since")),
        news.length
          ? h("ol", { tabindex: 0, mount }, told(visit, news, "li"))
          : h("p", null, t("log.empty")),
      ),
    ),
    h("div.open-moves", null, callButtons(visit), catches),
  );
}
