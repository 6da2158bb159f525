/** Keeping a table, and the sheet with its link, its members and what its owner may do. */

import { h, icon } from "../dom.js";
import { button, confirmThen, textForm } from "../parts/controls.js";
import { invitation } from "../parts/invite.js";
import { isOwner } from "../roles.js";
import { go } from "../site.js";
import { openSheet, toast } from "../stage.js";
import { unlistSeat } from "../tickets.js";
import { refusalText, t } from "../words.js";
import { memberList } from "./members.js";
import { openStandings } from "./sheet.js";

/** @typedef {import("../visit.js").Visit} Visit */

const MAX_TITLE_LENGTH = 40;
const PROMISES = { link: "share", members: "people", standings: "chart" };

/** The browser's offer to put the page on the home screen. @type {{prompt: () => unknown} | undefined} */
let installOffer;
addEventListener("beforeinstallprompt", (event) => {
  installOffer = /** @type {any} */ (event);
});

/**
 * @param {Visit} visit @param {string} suggestion Stands for an empty field.
 * @param {Parameters<typeof textForm>[1]} action @param {() => void} onDone
 */
function titleForm(visit, suggestion, action, onDone) {
  const props = {
    maxlength: MAX_TITLE_LENGTH,
    placeholder: suggestion,
    dir: "auto",
    enterkeyhint: "done",
    mount: (/** @type {HTMLInputElement} */ field) => (field.value = visit.room.title ?? ""),
  };
  return textForm("kept.title", action, props, async (text) => {
    const refusal = await visit.link.send({ type: "keep", title: text.trim() || suggestion });
    if (!refusal) return onDone();
    const isDailyLimit = refusal.code === "rate_limited" && !visit.room.title;
    toast(isDailyLimit ? t("kept.too_many") : refusalText(refusal));
  });
}

/** @param {Visit} visit */
const linkAndInstall = (visit) => [
  h("p", null, t("kept.pin")),
  invitation(visit.room.code),
  installOffer
    ? button("kept.install", () => installOffer?.prompt(), { icon: "phone" })
    : h("p.promise", null, icon("phone"), t("kept.install.about")),
];

/** @param {Visit} visit */
export function openKeep(visit) {
  const showLink = () =>
    openSheet(
      "kept",
      () => t("kept.done"),
      () => linkAndInstall(visit),
    );
  openSheet(
    "keep",
    () => t("keep"),
    () => [
      Object.entries(PROMISES).map(([name, picture]) =>
        h("p.promise", { key: name }, icon(picture), t(`kept.promise.${name}`)),
      ),
      h("h3", null, t("kept.title")),
      titleForm(visit, t("kept.title.example"), { label: t("kept.keep"), icon: "star" }, showLink),
    ],
  );
}

/** @param {Visit} visit */
function ownersPart(visit) {
  const newKey = async () => (await visit.command("new_key")) && openTable(visit);
  const remove = async () => {
    if (!(await visit.command("delete"))) return;
    unlistSeat(visit.seat.token);
    go();
  };
  /** @param {string} name @param {() => unknown} act @param {string} picture */
  const risky = (name, act, picture) =>
    button(name, () => confirmThen(name, t(`${name}.sure`), act, picture), { icon: picture });
  const action = { label: t("kept.rename"), icon: "pencil", kind: "teal" };
  return [
    h("h3", null, t("kept.title")),
    titleForm(visit, visit.room.title ?? "", action, () => toast(t("kept.renamed"))),
    h(
      "div.row",
      null,
      risky("kept.new_key", newKey, "retry"),
      risky("kept.delete", remove, "close"),
    ),
  ];
}

/** @param {Visit} visit */
export const tableButton = (visit) =>
  button("kept.table", () => openTable(visit), { icon: "star" });

/** @param {Visit} visit */
export const menuButtons = (visit) => [
  tableButton(visit),
  button("standings", () => openStandings(visit), { icon: "chart" }),
];

/** @param {Visit} visit @returns {void} */
const openTable = (visit) =>
  openSheet(
    "table",
    () => h("bdi", null, visit.room.title),
    () => [linkAndInstall(visit), memberList(visit), isOwner(visit) && ownersPart(visit)],
  );
