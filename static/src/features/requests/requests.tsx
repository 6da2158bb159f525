/** A request for a place, as its asker and those who answer it see it. All see the same word. */

import { notice } from "@/features/entry";
import { bdi, h } from "@/platform/dom";
import type { Player } from "@/platform/protocol";
import { known, t, words } from "@/platform/words";
import { command } from "@/session/commands";
import { leave } from "@/session/leaving";
import { playerById } from "@/session/room-state";
import type { Visit } from "@/session/visit";
import { avatar } from "@/ui/avatar";
import { button } from "@/ui/controls";

/** The two screens may be in different languages. */
const PICTURES: Record<string, string> = {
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

function wordOf({ word = "" }: Player) {
  const key = known(`word.${word}`);
  return (
    <b class="word" data-word={word}>
      <span aria-hidden="true">{PICTURES[word]}</span>
      {key ? t(key) : word}
    </b>
  );
}

const isNewcomer = ({ id, wants }: Player) => wants === id;

export const askerScreen = (visit: Visit, asker: Player) =>
  notice(
    [
      t("reclaim.waiting"),
      <small>{t("reclaim.your_word")}</small>,
      wordOf(asker),
      !isNewcomer(asker) && <small class="aside">{t("reclaim.rule")}</small>,
    ],
    button("cancel", () => leave(visit), { kind: "quiet", icon: "close" }),
  );

function answers(visit: Visit, asker: Player) {
  const { id: player, wants, namesake: place } = asker;
  const namesake = playerById(visit, place);
  const approval = namesake ? ".new" : wants === visit.me.player ? ".own" : "";
  return (
    <div class="asker" key={player} role="group" aria-label={asker.word}>
      {wordOf(asker)}
      {namesake &&
        button(
          "reclaim.approve.namesake",
          () => command(visit, { type: "approve", player, place }),
          {
            kind: "good",
            picture: avatar(namesake.avatar),
            label: words("reclaim.approve.namesake", { name: bdi(namesake.name) }),
          },
        )}
      <div class="row">
        {button("reclaim.refuse", () => command(visit, { type: "remove", player }), {
          icon: "close",
        })}
        {button("reclaim.approve", () => command(visit, { type: "approve", player }), {
          kind: namesake ? "plain" : "good",
          icon: namesake ? "plus" : "check",
          label: t(`reclaim.approve${approval}`),
        })}
      </div>
    </div>
  );
}

/** @param count Of those who ask. */
function question(visit: Visit, wanted: Player, count: number) {
  if (wanted.id === visit.me.player) return t("reclaim.request.own");
  const name = bdi(wanted.name);
  const key = isNewcomer(wanted) ? "reclaim.request.new" : "reclaim.request";
  return [words(key, { name: <b>{name}</b>, count }), " ", words("reclaim.check", { name })];
}

/**
 * All who ask for one place. Those who ask for another come next.
 * The server sends a request only to the phones that may answer it.
 */
export function seatRequests(visit: Visit) {
  const askers = visit.room.players.filter(({ wants, online }) => wants && online);
  const wanted = playerById(visit, askers[0]?.wants);
  if (!wanted) return null;
  const rivals = askers.filter(({ wants }) => wants === wanted.id);
  return (
    <div class="request panel paper" role="alert">
      <div class="person">
        {avatar(wanted.avatar)}
        <p>{question(visit, wanted, rivals.length)}</p>
      </div>
      {rivals.map((asker) => answers(visit, asker))}
    </div>
  );
}
