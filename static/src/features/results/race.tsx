/** The standings after a round: each player's hand, and a bar that runs towards the target. */

import { cardRow } from "@/cards/card-pictures";
import { byFace } from "@/cards/faces";
import { bdi, Fragment, h } from "@/platform/dom";
import type { Room, Table } from "@/platform/protocol";
import { known, number, t, words } from "@/platform/words";
import { isLowBest, isToPoints, roundInMatch, winsHeading } from "@/session/match";
import type { Visit } from "@/session/visit";
import { avatar } from "@/ui/avatar";
import { icon } from "@/ui/icons";
import { crown } from "@/ui/ornaments";
import { type Standing, standings } from "./ranks";

/** Games won have no target. Their bars are drawn as if it were at least this. */
const MIN_WINS_SHOWN = 3;
/** So many cards fit on a phone between a name and their worth. */
const SHORT_HAND = 3;

/** What a seat was left with, and what it won. */
function outcome(room: Room, table: Table, seat: number) {
  const { hand = [], worth = 0, points = 0, out } = table.seats[seat];
  const unit = <span class="unseen">{t("results.unit", { count: worth })} </span>;
  const gain = <bdo dir="ltr">{`+${number(points)}`}</bdo>;
  return (
    <>
      {hand.length > 0 && cardRow([...hand].sort(byFace), { dark: table.side === "dark" })}
      {(out || hand.length > 0) && (
        <small>
          {out && [t("seat.out"), t("comma")]}
          {words("results.worth", { count: worth, unit })}
        </small>
      )}
      {points > 0 && room.rules.scoring === "winner" && (
        <span class="gain">
          {gain} {t("results.unit", { count: points })}
        </span>
      )}
    </>
  );
}

function raceRow({ room, me }: Visit, table: Table, row: Standing, finish: number) {
  const { id, seat, total = 0, gain } = row;
  const isUndecided = room.phase === "match_over" && !room.champions.length;
  const player = room.players.find((one) => one.id === id);
  const isMine = id === me.player && !me.seats;
  const team = seat === null ? undefined : table.seats[seat].team;
  const tags = [
    isMine && t("people.you"),
    !!team && t("seat.team", { team }),
    // A kept table lists no member who is away between matches.
    !player && t(room.title ? "seat.away" : "seat.left"),
    player?.eliminated ? t("results.knocked_out") : seat === null && t("results.sitting_out"),
  ];
  const share = (value: number) => Math.min(value / finish, 1);
  return (
    <li
      key={id}
      data-player={id}
      data-mine={isMine}
      data-winner={seat !== null && table.winners.includes(seat)}
      data-gained={gain > 0}
      style={{ before: share(total - gain), after: share(total) }}
    >
      <b class="rank">{isUndecided ? "" : number(row.place)}</b>
      <span class="runner">
        {avatar(row.avatar)}
        {room.champions.includes(id) && crown()}
      </span>
      <div class="who" data-long-hand={Number(table.seats[seat ?? -1]?.hand?.length) > SHORT_HAND}>
        <b>{bdi(row.name)}</b>
        {room.champions.includes(id) && <span class="unseen">{t("results.champion")}</span>}
        {tags.map((tag) => tag && <span class="tag">{tag}</span>)}
        {seat !== null && outcome(room, table, seat)}
      </div>
      {row.total !== undefined && (
        <>
          <span class="track" />
          <span class="total" data-before={number(total - gain)}>
            <b>{number(total)}</b>
            <span class="unseen">
              {t(isToPoints(room) ? "results.total" : "results.wins", { count: total })}
            </span>
          </span>
        </>
      )}
    </li>
  );
}

/**
 * Tells each row how far away it stood before this round, so that the style sheet can show it
 * overtaking, and brings my own row into view.
 */
function prepare(list: HTMLElement, rows: Standing[], room: Room) {
  const items = Array.from(list.children) as HTMLElement[];
  const before = (index: number) => {
    const { total, gain } = rows[index];
    return total === undefined ? Number.MAX_VALUE : (total - gain) * (isLowBest(room) ? 1 : -1);
  };
  const oldOrder = isToPoints(room) ? [...rows.keys()].sort((a, b) => before(a) - before(b)) : [];
  let top = items[0].offsetTop;
  const shifts = oldOrder.map((index) => {
    top += items[index].offsetHeight;
    return top - items[index].offsetHeight - items[index].offsetTop;
  });
  for (const [place, index] of oldOrder.entries()) {
    items[index].style.setProperty("--shift", `${shifts[place]}px`);
  }
  const mine = items.find((item) => item.hasAttribute("data-mine"));
  if (!mine) return;
  // The list gets shorter when a kept table's standings arrive under it.
  new ResizeObserver(() => {
    list.scrollTop = mine.offsetTop + Math.min(mine.offsetHeight - list.clientHeight, 0);
  }).observe(list);
}

export function race(visit: Visit, table: Table) {
  const { room } = visit;
  const rows = standings(visit, table);
  const target = Number(room.rules.target);
  const finish = target || Math.max(MIN_WINS_SHOWN, ...rows.map(({ total = 0 }) => total));
  const scoring = target > 0 && known(`results.goal.${room.rules.scoring}`);
  const goal = scoring ? t(scoring, { count: target }) : winsHeading(room);
  return (
    <section class="race paper" data-low-best={isLowBest(room)} data-crowded={rows.length > 4}>
      <h2 id="race-title">
        <small>{t("results.after", { round: roundInMatch(room, table.round) })}</small>
        <span>
          {goal} {icon(target ? "flag" : "star")}
        </span>
      </h2>
      <ol
        class="scores"
        tabindex={0}
        aria-labelledby="race-title"
        mount={(list: HTMLElement) => prepare(list, rows, room)}
      >
        {rows.map((row) => raceRow(visit, table, row, finish))}
      </ol>
    </section>
  );
}
