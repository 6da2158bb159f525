/** The first screen: three ways to play, a field for a room code, and the way in for a TV. */

import { cardFan } from "@/cards/card";
import { carpetOf } from "@/cards/games";
import { gamePicker } from "@/cards/pickers";
import { api } from "@/platform/api";
import { Fragment, h } from "@/platform/dom";
import type { RoomSummary } from "@/platform/protocol";
import { saved } from "@/platform/saved";
import { go } from "@/platform/site";
import { type Key, listOf, roomCode, t, words } from "@/platform/words";
import { attempt, isBusy } from "@/session/attempt";
import { keyOf, noteKey } from "@/session/kept-keys";
import { nextRival, RIVALS } from "@/session/ladder";
import { savedSeat } from "@/session/tickets";
import { avatar } from "@/ui/avatar";
import { button, type FormAction, iconButton, textForm } from "@/ui/controls";
import { icon } from "@/ui/icons";
import { languageButton } from "@/ui/language-picker";
import { withPart } from "@/ui/lazy";
import { footer, sunburst, wordmark } from "@/ui/ornaments";
import { openSheet, show, toast } from "@/ui/stage";
import { codesIn } from "./codes";
import { enter, join } from "./joining";
import { lookUpMyGames, myGames } from "./my-games";
import { nameTag } from "./name-tag";
import { choose, chosen, makeRoom, playComputer, sharePhone, tvGuest } from "./new-room";

/**
 * A field for a code, or for any pasted text that holds one.
 * @param getIn For a room in which this browser has no seat.
 */
const codeForm = (name: Key, action: FormAction, getIn: (code: string) => Promise<unknown>) =>
  textForm(name, action, { inputmode: "numeric", enterkeyhint: "go", dir: "ltr" }, (text) => {
    const codes = codesIn(text);
    if (codes.length === 1) noteKey(codes[0], text);
    if (!codes.length) toast(t("home.short_code"));
    else if (codes.length > 1)
      toast(words("home.many_codes", { codes: listOf(codes.slice(0, 3).map(roomCode)) }));
    else if (savedSeat(codes[0])) go(codes[0]);
    else attempt(name, () => getIn(codes[0]));
  });

/** Straight to a seat, unless there is something to decide at the door. */
async function enterAsPlayer(code: string) {
  const room = await api<RoomSummary>(`rooms/${code}`, { key: keyOf(code) });
  if (room.kept || room.phase !== "lobby" || room.locked || room.away.length) go(code);
  else await join(code, room.avatars).catch(() => go(code));
}

const enterAsTv = (code: string) => enter(code, tvGuest(), { tv: true });

const tvSheet = () => (
  <>
    <p>{t("home.tv.about")}</p>
    {button("home.tv.new", () => makeRoom("home.tv.new", { tv: true }), {
      kind: "gold large",
      icon: "tv",
    })}
    <h3>{t("home.tv.watch")}</h3>
    {codeForm("home.tv.code", { label: t("home.tv.show"), icon: "eye", kind: "teal" }, enterAsTv)}
  </>
);

const way = (name: Key, picture: string, note: string, onclick: () => unknown, kind = "cream") =>
  button(name, onclick, {
    kind: `way ${kind}`,
    picture: icon(picture),
    label: (
      <>
        <b>{t(name)}</b>
        <small>{note}</small>
      </>
    ),
    "data-taken": isBusy(name),
  });

/** It is on offer until this browser has opened it, or has sat at a table. */
const lessonOffer = () =>
  !saved().lesson &&
  !saved().seats &&
  button("home.lesson", () => withPart("lesson", (part) => part.openLesson()), {
    kind: "teal lesson-offer",
    icon: "book",
  });

const ladderWay = () =>
  button("home.ladder", () => withPart("solo", (part) => part.openLadder()), {
    kind: "way cream ladder-way",
    picture: avatar(nextRival().avatar),
    label: (
      <>
        <b>{t("home.ladder")}</b>
        <small>
          {t("home.ladder.about", { count: RIVALS.indexOf(nextRival()) + 1, all: RIVALS.length })}
        </small>
      </>
    ),
  });

function home() {
  const { game, bots, level, rules } = chosen();
  const adjust = () => withPart("solo", (part) => part.openComputer());
  const games = myGames();
  const openTv = () => openSheet("tv", () => t("home.tv.title"), tvSheet);
  const playOnline = () => makeRoom("home.online", {});
  const opponents = [
    t("home.computer.about", { count: bots, level: t(`level.${level}`) }),
    Object.keys(rules).length > 0 && t("home.own_rules"),
  ]
    .filter(Boolean)
    .join(t("comma"));
  return (
    <main class="screen home" data-game={game} data-busy={!!games.latest} style={carpetOf(game)}>
      <div class="entrance">
        <div class="top-row">
          {button("guide", () => withPart("guide", (part) => part.openGuide(game)), {
            kind: "quiet",
            icon: "book",
          })}
          {button("home.tv", openTv, { kind: "quiet", icon: "tv", label: t("tv") })}
          {languageButton("quiet")}
        </div>
        <div class="welcome">
          <div class="hero">
            {sunburst()}
            {cardFan(["green-reverse", "blue-draw2", "wild", "yellow-skip", "red-1"])}
          </div>
          <h1 tabindex={-1}>{wordmark()}</h1>
          <div class="beside">
            {nameTag()}
            {lessonOffer()}
          </div>
        </div>
        <div class="column">
          {games.latest}
          {gamePicker(game, (game) => choose({ game }))}
          {way("home.online", "people", t("home.online.about"), playOnline, "gold")}
          <div class="way-pair">
            {way("home.computer", "bot", opponents, playComputer)}
            {iconButton("home.adjust", "sliders", adjust)}
          </div>
          <div class="way-pair halves">
            {ladderWay()}
            {way("home.phone", "phone", t("home.phone.about"), sharePhone)}
          </div>
          {games.others}
        </div>
      </div>
      {footer(
        codeForm("room.code", { label: t("door.join"), icon: "play", kind: "teal" }, enterAsPlayer),
      )}
    </main>
  );
}

export function showHome() {
  show(home);
  lookUpMyGames();
}
