/** "Move to another device": a link and its QR code that carry this phone's seats. */

import { api } from "../api.js";
import { h } from "../dom.js";
import { languageQuery } from "../language.js";
import { openSheet, redraw, redrawIn } from "../stage.js";
import { refusalText, t } from "../words.js";
import { button } from "./controls.js";
import { copy } from "./invite.js";
import { qrPicture } from "./qr-picture.js";

/** A little less than the server allows. */
const GOOD_MS = 9.5 * 60 * 1000;

/** @param {import("../visit.js").Visit} visit */
export function open(visit) {
  const { code, token } = visit.seat;
  const until = Date.now() + GOOD_MS;
  /** @type {import("../generated/protocol.js").Transfer | undefined} */
  let made;
  /** @type {Refusal | undefined} */
  let refusal;
  api(`rooms/${code}/transfers${languageQuery()}`, { body: {}, token })
    .then(
      (transfer) => (made = transfer),
      (problem) => (refusal = problem),
    )
    .then(redraw);

  function sheet() {
    const left = until - Date.now();
    if (refusal || left <= 0) {
      return [
        h("p", null, refusal ? refusalText(refusal) : t("transfer.too_old")),
        button("retry", () => open(visit), { kind: "gold", icon: "retry" }),
      ];
    }
    redrawIn(left);
    const url = made?.url;
    const copyButton = url && button("invite.copy", () => copy(url), { icon: "copy" });
    return [
      h("p", null, t("transfer.about")),
      h(
        "div.invite",
        null,
        h("div", null, copyButton),
        made ? qrPicture(made.qr, t("transfer.qr")) : h("span.qr"),
        h("p.invite-link", { dir: "ltr" }, url),
      ),
      h("p.tagline", null, t("transfer.secret")),
    ];
  }
  openSheet("transfer", () => t("transfer"), sheet);
}
