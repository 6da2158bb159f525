/** A request for a place, as its asker and those who answer it see it. All see the same word. */

import { bdi, h } from "../dom.js";
import { notice } from "../screens/notice.js";
import { hasWords, t, words } from "../words.js";
import { avatar } from "./avatar.js";
import { button } from "./controls.js";
import { leave } from "./leaving.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** The two screens may be in different languages. @type {Record<string, string>} */
const PICTURES = {
  apple: "🍎",
  cherry: "🍒",
  lemon: "🍋",
  melon: "🍈",
  peach: "🍑",
  grape: "🍇",
  banana: "🍌",
  carrot: "🥕",
  bread: "🍞",
  honey: "🍯",
  tea: "🍵",
  rice: "🍚",
  moon: "🌙",
  rain: "☔",
  snow: "⛄",
  sea: "🌊",
};

/** @param {Player} asker */
const wordOf = ({ word = "" }) =>
  h(
    "b.word",
    { "data-word": word },
    h("span", { "aria-hidden": true }, PICTURES[word]),
    hasWords(`word.${word}`) ? t(`word.${word}`) : word,
  );

/** @param {Player} asker */
const isNewcomer = ({ id, wants }) => wants === id;

/** @param {Visit} visit @param {Player} asker */
export const askerScreen = (visit, asker) =>
  notice(
    [
      t("reclaim.waiting"),
      h("small", null, t("reclaim.your_word")),
      wordOf(asker),
      !isNewcomer(asker) && h("small.aside", null, t("reclaim.rule")),
    ],
    button("cancel", () => leave(visit), { kind: "quiet", icon: "close" }),
  );

/** @param {Visit} visit @param {Player} asker */
function answers(visit, asker) {
  const { id: player, wants, namesake: place } = asker;
  const namesake = visit.playerById(place);
  const approval = namesake ? ".new" : wants === visit.me.player ? ".own" : "";
  return h(
    "div.asker",
    { key: player, role: "group", "aria-label": asker.word },
    wordOf(asker),
    namesake &&
      button("reclaim.approve.namesake", () => visit.command("approve", { player, place }), {
        kind: "good",
        picture: avatar(namesake.avatar),
        label: words("reclaim.approve.namesake", { name: bdi(namesake.name) }),
      }),
    h(
      "div.row",
      null,
      button("reclaim.refuse", () => visit.command("remove", { player }), { icon: "close" }),
      button("reclaim.approve", () => visit.command("approve", { player }), {
        kind: namesake ? "plain" : "good",
        icon: namesake ? "plus" : "check",
        label: t(`reclaim.approve${approval}`),
      }),
    ),
  );
}

/** @param {Visit} visit @param {Player} wanted @param {number} count Of those who ask. */
function question(visit, wanted, count) {
  if (wanted.id === visit.me.player) return t("reclaim.request.own");
  const name = bdi(wanted.name);
  const key = isNewcomer(wanted) ? "reclaim.request.new" : "reclaim.request";
  return [words(key, { name: h("b", null, name), count }), " ", words("reclaim.check", { name })];
}

/**
 * All who ask for one place. Those who ask for another come next.
 * The server sends a request only to the phones that may answer it.
 * @param {Visit} visit
 */
export function seatRequests(visit) {
  const askers = visit.room.players.filter(({ wants, online }) => wants && online);
  const wanted = visit.playerById(askers[0]?.wants);
  if (!wanted) return null;
  const rivals = askers.filter(({ wants }) => wants === wanted.id);
  return h(
    "div.request.panel.paper",
    { role: "alert" },
    h(
      "div.person",
      null,
      avatar(wanted.avatar),
      h("p", null, question(visit, wanted, rivals.length)),
    ),
    rivals.map((asker) => answers(visit, asker)),
  );
}
