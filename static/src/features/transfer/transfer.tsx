/** "Move to another device": a link and its QR code that carry this phone's seats. */

import { copy, qrPicture } from "@/features/invite";
import { api } from "@/platform/api";
import { Fragment, h } from "@/platform/dom";
import { languageQuery } from "@/platform/language";
import type { Refusal, Transfer } from "@/platform/protocol";
import { refusalText, t } from "@/platform/words";
import type { Visit } from "@/session/visit";
import { button } from "@/ui/controls";
import { openSheet, redraw, redrawIn } from "@/ui/stage";

/** A little less than the server allows. */
const GOOD_MS = 9.5 * 60 * 1000;

export function openTransfer(visit: Visit) {
  const { code, token } = visit.seat;
  const until = Date.now() + GOOD_MS;
  let made: Transfer | undefined;
  let refusal: Refusal | undefined;
  api<Transfer>(`rooms/${code}/transfers${languageQuery()}`, { body: {}, token })
    .then(
      (transfer) => (made = transfer),
      (problem: Refusal) => (refusal = problem),
    )
    .then(redraw);

  function sheet() {
    const left = until - Date.now();
    if (refusal || left <= 0) {
      return (
        <>
          <p>{refusal ? refusalText(refusal) : t("transfer.too_old")}</p>
          {button("retry", () => openTransfer(visit), { kind: "gold", icon: "retry" })}
        </>
      );
    }
    redrawIn(left);
    const url = made?.url;
    const copyButton = url && button("invite.copy", () => copy(url), { icon: "copy" });
    return (
      <>
        <p>{t("transfer.about")}</p>
        <div class="invite">
          <div>{copyButton}</div>
          {made ? qrPicture(made.qr, t("transfer.qr")) : <span class="qr" />}
          <p class="invite-link" dir="ltr">
            {url}
          </p>
        </div>
        <p class="tagline">{t("transfer.secret")}</p>
      </>
    );
  }
  openSheet("transfer", () => t("transfer"), sheet);
}
