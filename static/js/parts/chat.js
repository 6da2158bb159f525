/** Quick reactions and short messages. */

import { catalog } from "../api.js";
import { bdi, h } from "../dom.js";
import { visibleText } from "../names.js";
import { closeSheet, isOpen, openSheet, redraw } from "../stage.js";
import { saveSeat } from "../tickets.js";
import { EVERYONE } from "../visit.js";
import { t } from "../words.js";
import { avatar } from "./avatar.js";
import { iconButton, textForm } from "./controls.js";
import { isSolo } from "./people.js";

/** @typedef {import("../visit.js").Visit} Visit */

const LONGEST_MESSAGE = 200;

/** @param {Visit} visit */
function messages(visit) {
  const mount = (/** @type {Element} */ line) => line.parentElement?.scrollTo(0, 1e6);
  const lines = visit.chat
    .filter(({ event }) => visit.listensTo(event.player))
    .map(({ key, event: { name = "", avatar: face, text, reaction, player } }) =>
      h(
        "li",
        { key, mount, "data-mine": player === visit.me.player },
        avatar(face),
        h(
          "p",
          { "data-reaction": !text },
          h("small", null, bdi(name)),
          bdi(text ?? reaction ?? ""),
        ),
      ),
    );
  return lines.length
    ? h("ol.messages", { tabindex: 0, "aria-label": t("chat") }, lines)
    : h("p.tagline", null, t("chat.empty"));
}

/** @param {Visit} visit */
function muteButtons(visit) {
  const others = visit.room.players.filter(
    (one) => !one.bot && !one.phone && one.id !== visit.me.player,
  );
  const muted = new Set(visit.seat.muted);
  const buttons = [{ id: EVERYONE, name: t("chat.everyone") }, ...others].map(({ id, name }) => {
    const onclick = () => {
      if (!muted.delete(id)) muted.add(id);
      visit.seat.muted = [...muted];
      saveSeat(visit.seat);
      redraw();
    };
    return h(
      "button",
      { key: id, "data-mute": id, "aria-pressed": muted.has(id), onclick },
      bdi(name),
    );
  });
  return (
    others.length > 0 &&
    h(
      "details",
      null,
      h("summary", { "data-do": "chat.mute" }, t("chat.mute")),
      h("div.choices", null, buttons),
    )
  );
}

/** @param {Visit} visit */
function chatSheet(visit) {
  const react = (/** @type {string} */ reaction) => {
    visit.command("say", { reaction });
    if (visit.room.phase === "playing") closeSheet();
  };
  const field = { maxlength: LONGEST_MESSAGE, dir: "auto", enterkeyhint: "send" };
  return [
    messages(visit),
    h(
      "div.reactions",
      null,
      catalog.reactions.map((reaction) =>
        h("button", { onclick: () => react(reaction) }, reaction),
      ),
    ),
    visit.room.chat
      ? textForm(
          "chat.message",
          { label: t("chat.send"), icon: "send" },
          field,
          async (text, input) => {
            input.value = "";
            if (visibleText(text) && !(await visit.command("say", { text }))) input.value ||= text;
          },
        )
      : h("p.tagline", null, t("error.chat_off")),
    muteButtons(visit),
  ];
}

/** @param {Visit} visit */
export function chatButton(visit) {
  if (isSolo(visit)) return null;
  const latest = visit.chat.filter(({ event }) => event.text).pop()?.key ?? 0;
  if (isOpen("chat")) visit.chatRead = latest;
  const open = () =>
    openSheet(
      "chat",
      () => t("chat"),
      () => chatSheet(visit),
    );
  return iconButton("chat", "chat", open, { "data-unread": latest > visit.chatRead });
}
