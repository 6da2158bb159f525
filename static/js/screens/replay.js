/** Stepping through a finished round with every hand open. */

import { api } from "../api.js";
import { bdi, h } from "../dom.js";
import { byFace, faceName } from "../faces.js";
import { avatar } from "../parts/avatar.js";
import { card, cardRow, claimedCard } from "../parts/card.js";
import { button, iconButton } from "../parts/controls.js";
import { colorMarker } from "../parts/piles.js";
import { hexBlock } from "../parts/rules.js";
import { isOpen, openSheet, redraw, toast } from "../stage.js";
import { tell } from "../telling.js";
import { refusalText, t, words } from "../words.js";

const STEP_MS = 1100;

class Viewer {
  /** @type {Replay | null} */
  replay = null;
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
    if (replay) Object.assign(this, { replay, round });
    this.goTo(0);
  }

  /** @param {number} index @param {boolean} [keepPlaying] */
  goTo(index, keepPlaying) {
    const last = (this.replay?.steps.length ?? 1) - 1;
    this.index = Math.max(0, Math.min(last, index));
    clearTimeout(this.timer);
    const goesOn = keepPlaying && this.index < last && isOpen("replay");
    this.timer = goesOn ? setTimeout(() => this.goTo(this.index + 1, true), STEP_MS) : 0;
    redraw();
  }

  async download() {
    const record = await this.fetch(this.round);
    if (!record) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
      new Blob([JSON.stringify(record, null, 1)], { type: "application/json" }),
    );
    link.download = `takkart-${this.visit.seat.code}-${this.round}.json`;
    link.click();
    setTimeout(URL.revokeObjectURL, 60000, link.href);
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
    iconButton("replay.back", "back", () => viewer.goTo(index - 1)),
    iconButton(
      timer ? "replay.pause" : "replay.play",
      timer ? "pause" : "play",
      () => viewer.goTo(index < last ? index : 0, !timer),
      { key: "play" },
    ),
    iconButton("replay.next", "next", () => viewer.goTo(index + 1)),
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
    const stood = events.find(({ type }) => type === "stood");
    if (!lie || !stood) return [];
    const blanks = {
      name: bdi(players[Number(stood.seat)]),
      claim: faceName(String(stood.face)),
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

/** @param {Viewer} viewer @param {Replay} replay */
function proof({ visit, round }, { seed, seed_hash }) {
  const seen = visit.hashes.get(round);
  return [
    seed_hash && hexBlock("seed.hash", seed_hash),
    seen &&
      h(
        "p.verdict-line",
        { "data-same": seen === seed_hash },
        t(seen === seed_hash ? "seed.same" : "seed.different"),
      ),
    seed && hexBlock("seed", seed),
    h("small", null, t("seed.check")),
  ];
}

/** @param {Viewer} viewer */
function sheet(viewer) {
  const { replay, round, visit } = viewer;
  if (!replay) return null;
  const { events, hands, top, color, turn, side, lie } = replay.steps[viewer.index];
  const dark = side === "dark";
  const claim = events.find(({ type }) => type === "claimed");
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    viewer.load(Number(target.value));
  return [
    h(
      "div.replay-head",
      null,
      transport(viewer, replay),
      h(
        "div.replay-now",
        null,
        h(
          "span.recap-top",
          null,
          h(
            "span",
            { role: "img", "aria-label": t("pile.top", { face: faceName(top) }) },
            claim ? claimedCard(String(claim.face), claim.color) : card(top, { color, dark }),
          ),
          colorMarker(color),
        ),
        h(
          "div",
          { "aria-live": "polite" },
          events.map((event) => h("p", null, tell(event, replay.players, replay.game))),
          lie && h("p.lie", null, t("replay.really", { face: faceName(lie) })),
        ),
      ),
    ),
    h(
      "ol.scores",
      null,
      hands.map((faces, seat) =>
        h(
          "li",
          { "data-asked": seat === turn },
          avatar(replay.players[seat]),
          h(
            "div.who",
            null,
            h("b", null, bdi(replay.players[seat])),
            cardRow([...faces].sort(byFace), { dark }),
          ),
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
          h("option", { key: round, value: String(round) }, t("replay.round", { round })),
        ),
      ),
      button("replay.download", () => viewer.download(), { icon: "save" }),
    ),
  ];
}

/** @param {import("../visit.js").Visit} visit */
export async function open(visit) {
  const viewer = new Viewer(visit);
  await viewer.load(Math.max(...visit.room.rounds));
  if (!viewer.replay) return;
  openSheet(
    "replay",
    () => t("replay.title", { round: viewer.round }),
    () => sheet(viewer),
  );
}
