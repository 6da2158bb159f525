/** A request for a seat, on the asker's screen and on the host's. Both show the same word. */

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

/** @param {Visit} visit @param {Player} asker */
export function askerScreen(visit, asker) {
  const where = visit.room.title ? ".kept" : "";
  return notice(
    [t(`reclaim.waiting${where}`), h("small", null, t(`reclaim.your_word${where}`)), wordOf(asker)],
    button("cancel", () => leave(visit), { kind: "quiet", icon: "close" }),
  );
}

/** All who ask for one seat. Those who ask for another come next. @param {Visit} visit */
export function seatRequests(visit) {
  const askers = visit.room.players.filter(({ wants, online }) => wants && online);
  const wanted = visit.playerById(askers[0]?.wants);
  if (!wanted) return null;
  const rivals = askers.filter(({ wants }) => wants === wanted.id);
  const name = h("b", null, bdi(wanted.name));
  /** @param {Player} asker */
  const row = (asker) => {
    const answer = (/** @type {"remove" | "approve"} */ type) => () =>
      visit.command(type, { player: asker.id });
    return h(
      "div.asker",
      { key: asker.id, role: "group", "aria-label": asker.word },
      wordOf(asker),
      h(
        "div.row",
        null,
        button("reclaim.refuse", answer("remove"), { icon: "close" }),
        button("reclaim.approve", answer("approve"), { kind: "good", icon: "check" }),
      ),
    );
  };
  return h(
    "div.request.panel.paper",
    { role: "alert" },
    h(
      "div.person",
      null,
      avatar(wanted.avatar),
      h(
        "p",
        null,
        words("reclaim.request", { name, count: rivals.length }),
        " ",
        words("reclaim.check", { name: bdi(wanted.name) }),
      ),
    ),
    rivals.map(row),
  );
}
