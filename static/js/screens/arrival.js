/** Where the link of "Move to another device" leads. */

import { api } from "../api.js";
import { takeSeat } from "../entering.js";
import { button } from "../parts/controls.js";
import { go, roomPath } from "../site.js";
import { show } from "../stage.js";
import { savedSeat } from "../tickets.js";
import { refusalText, t } from "../words.js";
import { homeButton, notice } from "./notice.js";

/** @param {string} code @param {string} transfer */
export function showArrival(code, transfer) {
  // It works once, and has no place in the browser's history.
  history.replaceState(null, "", roomPath(code));
  const stay = button("arrival.stay", () => go(code), { icon: "door" });

  function redeem() {
    show(() => notice(t("link.connecting")));
    api(`rooms/${code}/players`, { body: { transfer } }).then(takeSeat, (refusal) =>
      show(() =>
        refusal.code === "bad_token"
          ? notice(t("arrival.used"), stay, homeButton())
          : notice(refusalText(refusal), button("retry", redeem, { icon: "retry" }), homeButton()),
      ),
    );
  }

  const seat = savedSeat(code);
  if (!seat || seat.removed) return redeem();
  const replace = () => button("arrival.take", redeem, { kind: "gold", icon: "phone" });
  show(() => notice(t("arrival.has_seat"), stay, replace()));
}
