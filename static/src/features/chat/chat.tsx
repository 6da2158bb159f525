/** Quick reactions and short messages. */

import { bdi, Fragment, h } from "@/platform/dom";
import { catalog } from "@/platform/site";
import type { Tags } from "@/platform/tags";
import { t } from "@/platform/words";
import { command } from "@/session/commands";
import { visibleText } from "@/session/names";
import { isSolo } from "@/session/roles";
import { EVERYONE, listensTo, type Visit } from "@/session/visit";
import { avatar } from "@/ui/avatar";
import { iconButton, textForm } from "@/ui/controls";
import { closeSheet, isOpen, openSheet, redraw } from "@/ui/stage";
import { followChat } from "./unread";

const LONGEST_MESSAGE = 200;

function messages(visit: Visit) {
  const mount = (line: Element) => line.parentElement?.scrollTo(0, 1e6);
  const lines = visit.story.chat
    .filter(({ event }) => listensTo(visit, event.player))
    .map(({ key, event: { name, avatar: face, text, reaction, player } }) => (
      <li key={key} mount={mount} data-mine={player === visit.me.player}>
        {avatar(face)}
        <p data-reaction={!text}>
          <small>{bdi(name)}</small>
          {bdi(text ?? reaction ?? "")}
        </p>
      </li>
    ));
  return lines.length ? (
    <ol class="messages" tabindex={0} aria-label={t("chat")}>
      {lines}
    </ol>
  ) : (
    <p class="tagline">{t("chat.empty")}</p>
  );
}

function muteButtons(visit: Visit) {
  const others = visit.room.players.filter(
    (one) => !one.bot && !one.phone && one.id !== visit.me.player,
  );
  const muted = new Set(visit.seat.muted);
  const buttons = [{ id: EVERYONE, name: t("chat.everyone") }, ...others].map(({ id, name }) => {
    const onclick = () => {
      if (!muted.delete(id)) muted.add(id);
      visit.saveSeat({ muted: [...muted] });
      redraw();
    };
    return (
      <button key={id} data-mute={id} aria-pressed={muted.has(id)} onclick={onclick}>
        {bdi(name)}
      </button>
    );
  });
  return (
    others.length > 0 && (
      <details>
        <summary data-do="chat.mute">{t("chat.mute")}</summary>
        <div class="choices">{buttons}</div>
      </details>
    )
  );
}

function chatSheet(visit: Visit) {
  const react = (reaction: string) => {
    command(visit, { type: "say", reaction });
    if (visit.room.phase === "playing") closeSheet();
  };
  const field: Tags["input"] = { maxlength: LONGEST_MESSAGE, dir: "auto", enterkeyhint: "send" };
  return (
    <>
      {messages(visit)}
      <div class="reactions">
        {catalog.reactions.map((reaction) => (
          <button onclick={() => react(reaction)}>{reaction}</button>
        ))}
      </div>
      {visit.room.chat ? (
        textForm(
          "chat.message",
          { label: t("chat.send"), icon: "send" },
          field,
          async (text, input) => {
            input.value = "";
            if (visibleText(text) && !(await command(visit, { type: "say", text })))
              input.value ||= text;
          },
        )
      ) : (
        <p class="tagline">{t("error.chat_off")}</p>
      )}
      {muteButtons(visit)}
    </>
  );
}

export function chatButton(visit: Visit) {
  if (isSolo(visit)) return null;
  const reading = followChat(visit);
  if (isOpen("chat")) reading.catchUp();
  const open = () =>
    openSheet(
      "chat",
      () => t("chat"),
      () => chatSheet(visit),
    );
  return iconButton("chat", "chat", open, { "data-unread": reading.hasUnread() });
}
