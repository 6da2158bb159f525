/** Stepping through a finished round with every hand open. */

import { api, catalog } from "../api.js";
import { bdi, h } from "../dom.js";
import { download } from "../download.js";
import { byFace, faceName } from "../faces.js";
import { carpetOf } from "../games/index.js";
import { momentsOf } from "../moments/events.js";
import { MomentQueue } from "../moments/queue.js";
import { avatar } from "../parts/avatar.js";
import { cardRow } from "../parts/card.js";
import { button, iconButton } from "../parts/controls.js";
import { hexBlock } from "../parts/menu.js";
import { isOpen, openSheet, redraw, toast } from "../stage.js";
import { roundName } from "../standings.js";
import { pixels } from "../table/boxes.js";
import { lyingPile } from "../table/buttons.js";
import { felt } from "../table/felt.js";
import { planFelt } from "../table/seating.js";
import { tell } from "../telling.js";
import { viewport } from "../viewport.js";
import { refusalText, t, words } from "../words.js";
import { sha256 } from "./sha256.js";
import { tablesOf } from "./tables.js";

const STEP_MS = 1100;

class Viewer {
  /** @type {Replay | null} */
  replay = null;
  /** @type {import("./tables.js").ReplayTable[]} */
  tables = [];
  moments = new MomentQueue(redraw);
  round = 0;
  index = 0;
  timer = 0;

  /** @param {import("../visit.js").Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  /** @param {number} round @param {string} [part] */
  fetch(round, part = "") {
    const { code, token } = this.visit.seat;
    return api(`rooms/${code}/rounds/${round}${part}`, { token }).catch((refusal) =>
      toast(refusalText(refusal)),
    );
  }

  /** @param {number} round */
  async load(round) {
    const replay = await this.fetch(round, "/steps");
    if (replay) Object.assign(this, { replay, round, tables: tablesOf(replay.steps) });
    this.goTo(0);
  }

  /** @param {number} index @param {boolean} [keepPlaying] */
  goTo(index, keepPlaying) {
    const last = this.tables.length - 1;
    const isNext = index === this.index + 1 && index <= last && isOpen("replay");
    this.index = Math.max(0, Math.min(last, index));
    const { events = [] } = this.replay?.steps[this.index] ?? {};
    const moments = isNext
      ? momentsOf({ events, doubt: this.tables[index].doubt, isOwn: () => true })
      : [];
    this.moments.drop(() => true);
    this.moments.add(moments);
    clearTimeout(this.timer);
    const goesOn = keepPlaying && this.index < last && isOpen("replay");
    const wait = Math.max(
      STEP_MS,
      moments.reduce((sum, { ms }) => sum + ms, 300),
    );
    this.timer = goesOn ? setTimeout(() => this.goTo(this.index + 1, true), wait) : 0;
    redraw();
  }

  async download() {
    const record = await this.fetch(this.round);
    if (!record) return;
    const file = new Blob([JSON.stringify(record, null, 1)], { type: "application/json" });
    download(file, `${record.game}-round-${this.round}.json`);
  }
}

/** @param {Viewer} viewer @param {Replay} replay */
function transport(viewer, { steps }) {
  const { index, timer } = viewer;
  const last = steps.length - 1;
  const place = t("replay.place", { index, count: last });
  return h(
    "div.transport",
    { dir: "ltr" },
    iconButton("replay.back", "back", () => viewer.goTo(index - 1), { "data-repeats": true }),
    iconButton(
      timer ? "replay.pause" : "replay.play",
      timer ? "pause" : "play",
      () => viewer.goTo(index < last ? index : 0, !timer),
      { key: "play" },
    ),
    iconButton("replay.next", "next", () => viewer.goTo(index + 1), { "data-repeats": true }),
    h("input", {
      type: "range",
      max: last,
      value: String(index),
      "aria-label": t("replay"),
      "aria-valuetext": place,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        viewer.goTo(Number(target.value)),
    }),
    h("small", { dir: "auto" }, place),
  );
}

/** @param {Viewer} viewer @param {Replay} replay */
function liesThatStood(viewer, { steps, players }) {
  const lies = steps.flatMap(({ events, lie }, index) => {
    const stood = events.find((event) => event.type === "stood");
    if (!lie || !stood) return [];
    const blanks = {
      name: bdi(players[stood.seat]),
      claim: faceName(stood.face),
      face: faceName(lie),
    };
    return button("replay.lie", () => viewer.goTo(index), {
      key: index,
      icon: "mask",
      label: words("replay.lie", blanks),
    });
  });
  return lies.length > 0 && [h("h3", null, t("replay.lies")), lies];
}

/**
 * The page hashes the seed itself, and compares that with the hash that it was sent at the deal.
 * @param {Viewer} viewer @param {Replay} replay
 */
function proof({ visit, round }, { seed, seed_hash }) {
  if (!seed) return null;
  const seen = visit.hashes.get(round);
  const isSame = sha256(seed) === (seen ?? seed_hash);
  return h(
    "details",
    { open: !isSame },
    h("summary", { "data-do": "seed" }, t("seed.fair")),
    h(
      "p.verdict-line",
      { "data-same": isSame && !!seen },
      t(isSame ? (seen ? "seed.same" : "seed.unseen") : "seed.different"),
    ),
    hexBlock("seed", seed),
    hexBlock("seed.hash", seen ?? seed_hash ?? ""),
  );
}

/** A record has no faces, so each name gets that of the player who has it now. @param {Room} room @param {string[]} names */
const facesOf = (room, names) =>
  names.map(
    (name, seat) =>
      room.avatars[room.names.indexOf(name)] ??
      room.players.find((player) => player.name === name)?.avatar ??
      catalog.avatars[seat],
  );

/** @param {Viewer} viewer @param {Replay} replay */
function replayFelt({ visit, tables, index, moments }, { game, players }) {
  const { table, discards } = tables[index];
  const { width, height } = viewport();
  const w = Math.min(width - 20, 720);
  const high = Math.max(230, Math.min(w, height * (players.length > 4 ? 0.55 : 0.46)));
  const seats = players.length;
  const needs = { seats, hasScores: false, hasButtons: false, bar: 4, hasClock: false, text: 1 };
  /** @type {import("../table/felt.js").Scene} */
  const scene = {
    table,
    discards,
    game,
    plan: planFelt({ ...needs, w, h: high }),
    names: players,
    avatars: facesOf(visit.room, players),
    bottom: Math.max(0, players.indexOf(String(visit.player?.name))),
    mine: null,
    isMineAlone: false,
    hasButtons: false,
    hasScores: false,
    hasCalls: true,
    isLarge: false,
    heardAt: 0,
    moment: moments.current,
    presence: () => null,
    seatButton: () => null,
  };
  return h(
    "div.replay-table",
    { style: { ...carpetOf(game, table.side), ...pixels({ h: high }) } },
    felt(scene, { x: 0, y: 0, w, h: high }, lyingPile(scene)),
  );
}

/** @param {Viewer} viewer */
function sheet(viewer) {
  const { replay, round, visit } = viewer;
  if (!replay) return null;
  const { events, hands, turn, side, lie } = replay.steps[viewer.index];
  const faces = facesOf(visit.room, replay.players);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    viewer.load(Number(target.value));
  return [
    replayFelt(viewer, replay),
    transport(viewer, replay),
    h(
      "div.replay-now",
      { "aria-live": "polite" },
      events.map((event) => h("span.line", null, tell(event, replay.players, replay.game))),
      lie && h("b.line.lie", null, t("replay.really", { face: faceName(lie) })),
    ),
    h(
      "ol.replay-hands",
      null,
      hands.map((hand, seat) =>
        h(
          "li",
          { "data-asked": seat === turn },
          avatar(faces[seat]),
          h("b.unseen", null, bdi(replay.players[seat])),
          cardRow([...hand].sort(byFace), { dark: side === "dark" }),
        ),
      ),
    ),
    liesThatStood(viewer, replay),
    proof(viewer, replay),
    h(
      "div.row",
      null,
      h(
        "select",
        { "aria-label": t("replay.which"), value: String(round), onchange },
        visit.room.rounds.map((round) =>
          h("option", { key: round, value: String(round) }, roundName(visit.room, round)),
        ),
      ),
      button("replay.download", () => viewer.download(), { icon: "save" }),
    ),
  ];
}

/** @param {import("../visit.js").Visit} visit */
export async function open(visit, round = Math.max(...visit.room.rounds), step = 0) {
  const viewer = new Viewer(visit);
  await viewer.load(round);
  if (!viewer.replay) return;
  viewer.goTo(step);
  openSheet(
    "replay",
    () => t("replay.title", { round: roundName(visit.room, viewer.round) }),
    () => sheet(viewer),
  );
}
