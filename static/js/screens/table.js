/** A round in play. */

import { h } from "../dom.js";
import { actions } from "../parts/actions.js";
import { hand } from "../parts/hand.js";
import { qrCode } from "../parts/invite.js";
import { ticker } from "../parts/log.js";
import { picker } from "../parts/picker.js";
import { piles } from "../parts/piles.js";
import { prompt } from "../parts/prompt.js";
import { seatAt, seats } from "../parts/seats.js";
import { refusalText, roomCode, t } from "../words.js";

/**
 * What a phone with no cards of its own is doing here.
 * @param {import("../visit.js").Visit} visit
 */
function onlooker({ player, room }) {
  if (!player?.watch)
    return h("p.onlooker", null, t(player?.eliminated ? "table.eliminated" : "table.next_deal"));
  return h(
    "div.onlooker.join-corner",
    null,
    qrCode(room.code),
    h("p", null, h("small", null, t("table.scan")), roomCode(room.code)),
  );
}

/** @param {import("../visit.js").Visit} visit @param {Table} table */
export function table(visit, table) {
  const { me, refusal, player } = visit;
  const isSeated = me.seat !== null || !!me.seats?.length;
  return h(
    "main.table",
    {
      "data-step": table.step,
      "data-ask": table.ask,
      "data-asked": visit.isAsked,
      "data-watching": !isSeated,
      "aria-busy": visit.sending.size > 0,
    },
    h("h1.unseen", { tabindex: -1 }, t("table")),
    h("div.felt", null, seats(visit, table), piles(visit, table)),
    h(
      "div.dock",
      null,
      ticker(visit),
      h(
        "div.me",
        null,
        me.seat !== null && seatAt(visit, table, me.seat),
        h(
          "div.prompt",
          { "data-refused": !!refusal },
          h("p", { role: "alert" }, refusal && refusalText(refusal)),
          !refusal && h("p", null, player?.stand_in ? t("table.stand_in") : prompt(visit, table)),
        ),
      ),
      picker(visit, table),
      isSeated && actions(visit, table),
    ),
    isSeated ? hand(visit) : onlooker(visit),
  );
}
