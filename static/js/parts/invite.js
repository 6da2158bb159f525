/** Bringing others in: the code, its QR picture and the link. */

import { api } from "../api.js";
import { h } from "../dom.js";
import { languageQuery } from "../language.js";
import { roomPath, site } from "../site.js";
import { openSheet, redraw, toast } from "../stage.js";
import { roomCode, t } from "../words.js";
import { button } from "./controls.js";

/** @type {Map<string, string>} */
const links = new Map();
/**
 * By code, what gives a kept table's link with its key.
 * @type {Map<string, () => {url: string, picture: import("../dom.js").Content} | undefined>}
 */
export const keptInvitations = new Map();

/**
 * The page's own address, until the server has named one that other phones reach.
 * @param {string} code
 */
export function linkTo(code) {
  const kept = keptInvitations.get(code)?.();
  if (kept) return kept.url;
  const path = `rooms/${code}/invite${languageQuery()}`;
  if (!links.has(path)) {
    links.set(path, location.origin + roomPath(code) + languageQuery());
    api(path).then(
      ({ url }) => {
        links.set(path, url);
        redraw();
      },
      () => links.delete(path),
    );
  }
  return String(links.get(path));
}

/** Plain HTTP has no clipboard, but can still copy a selection. @param {string} link */
export async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    const shown = Array.from(document.querySelectorAll(".invite-link")).pop();
    if (shown) getSelection()?.selectAllChildren(shown);
    if (!document.execCommand("copy")) return toast(t("invite.copy_by_hand"));
  }
  toast(t("invite.copied"));
}

/** @param {string} code */
export const qrCode = (code) =>
  keptInvitations.get(code)?.()?.picture ??
  h("img.qr", {
    src: `${site.root}/api/rooms/${code}/qr.svg${languageQuery()}`,
    alt: t("invite.qr"),
    width: 120,
    height: 120,
  });

/** @param {string} code */
export function invitation(code) {
  const url = linkTo(code);
  // A share that the player backs out of is no fault.
  const share = () => navigator.share?.({ text: t("app.invited"), url }).catch(() => {});
  return h(
    "div.invite",
    null,
    h(
      "div",
      null,
      h("p.invite-code", null, h("small", null, t("room.code")), roomCode(code)),
      h(
        "div.row",
        null,
        "share" in navigator && button("invite.share", share, { icon: "share", kind: "teal" }),
        button("invite.copy", () => copy(url), { icon: "copy" }),
      ),
    ),
    qrCode(code),
    h("p.invite-link", { dir: "ltr" }, url),
  );
}

/** @param {string} code */
export const openInvitation = (code) =>
  openSheet(
    "invite",
    () => t("invite"),
    () => invitation(code),
  );
