/** A round in play: on a phone with a hand, behind a shared phone's curtain, or on a TV. */

import { h } from "../dom.js";
import { ifLoaded } from "../lazy.js";
import { bubbles } from "../moments/bubbles.js";
import { bar } from "../parts/bar.js";
import { isSolo, presence } from "../parts/people.js";
import { openRules, valueName } from "../parts/rules.js";
import { pauseButton } from "../parts/waiting.js";
import { preferences } from "../preferences.js";

import { isToPoints, roundInMatch } from "../standings.js";
import { viewport } from "../viewport.js";
import { t } from "../words.js";
import { pixels, placed } from "./boxes.js";
import { actions, answerButtons, callButton, catchButton, drawPile, lyingPile } from "./buttons.js";
import { clockFace } from "./clocks.js";
import { curtain } from "./curtain.js";
import { nextKey } from "./discards.js";
import { felt } from "./felt.js";
import { hand } from "./hand.js";
import { BAR, isOnItsSide, layOut } from "./layout.js";
import { nameIn } from "./names.js";
import { news } from "./news.js";
import { picker } from "./picker.js";
import { planFelt } from "./seating.js";
import { showCards } from "./sheets.js";

/** @typedef {import("../visit.js").Visit} Visit */

/** The table as it will be if the card that has left the hand is accepted. @param {Visit} visit @param {Table} table */
function withCardLeaving({ leaving, me, discards, hand }, table) {
  const face = leaving?.do === "play" && me.hand.find(({ id }) => id === leaving.card)?.face;
  if (!face) return { table, discards };
  if (leaving.claim) {
    const claim = { seat: Number(me.seat), face: leaving.claim, color: leaving.color };
    return { table: { ...table, claim }, discards };
  }
  const played = { face, color: leaving.color, key: nextKey(discards), from: hand.leftFrom };
  return { table, discards: [...discards, played] };
}

/**
 * The game and the round, or the round and the target. A TV names a kept table.
 * @param {Visit} visit @param {Table} table @param {number} w @param {number} font
 */
function title(visit, { round }, w, font) {
  const { game, rules, title } = visit.room;
  const thisRound = t("table.round", { round: roundInMatch(visit.room, round) });
  /** @type {import("../dom.js").Content[]} */
  let lines = [t(`game.${game}`), thisRound];
  if (visit.seat.tv && title) lines = [nameIn(title, w / font), thisRound];
  else if (isToPoints(visit.room)) lines = [thisRound, valueName("target", rules.target)];
  return h(
    "button.bar-round",
    {
      "data-do": "rules",
      "data-fit": true,
      style: pixels({ w, font }),
      onclick: () => openRules(visit),
    },
    h("b", { dir: "auto" }, lines[0]),
    " ",
    lines[1],
  );
}

/**
 * @param {Visit} visit @param {Table} table
 * @param {import("../dom.js").Content} [ownBar] In place of the room's menu and chat.
 */
export function table(visit, table, ownBar) {
  const { me, room, player } = visit;
  const view = viewport();
  const isSeated = me.seat !== null || !!me.seats?.length;
  const isTv = !!player?.watch && !isSeated && view.width > 1.2 * view.height && !isOnItsSide(view);
  const kind = me.curtain !== null ? "curtain" : isTv ? "tv" : "hand";
  const isLarge = !!preferences().large;
  const seats = table.seats.length;
  const openHands = room.rules.open_hands ? seats - Number(me.seat !== null) : 0;
  const layout = layOut(view, { seats, cards: me.hand.length, openHands, isLarge, kind });
  const barSize = BAR * layout.scale;
  const roundClock =
    table.round_ms_left !== undefined &&
    clockFace("round-clock", visit.heardAt + table.round_ms_left);
  const plan = planFelt({
    w: layout.felt.w,
    h: layout.felt.h,
    seats,
    hasScores: isToPoints(room),
    hasButtons: isSeated,
    bar: layout.felt.y ? 4 : barSize,
    hasClock: !!roundClock,
    text: layout.font / (17 * layout.scale),
  });
  /** @type {import("./felt.js").Scene} */
  const scene = {
    ...withCardLeaving(visit, table),
    plan,
    game: room.game,
    names: room.names,
    avatars: room.avatars,
    bottom: visit.bottom,
    mine: me.seat,
    isMineAlone: !me.seats,
    hasButtons: isSeated,
    hasScores: isToPoints(room),
    hasCalls: !!room.rules.uno_penalty,
    isLarge,
    heardAt: visit.heardAt,
    moment: visit.moments.current,
    presence: (seat) => presence(visit.playerAt(seat)),
    seatButton: (seat) => catchButton(visit, seat),
    showCards: (seat) => showCards(visit, seat),
  };
  const answers = isSeated && kind === "hand" ? answerButtons(visit) : [];
  // People round one phone answer together, and no hand is on show, so they get its room.
  const hasOpenAnswers = me.seat === null;
  const panel = {
    curtain: () => curtain(visit, table, layout),
    tv: () => ifLoaded("onlookers")?.scoreboard(visit, table, layout),
    hand() {
      if (!isSeated || table.seats[me.seat ?? -1]?.out)
        return ifLoaded("onlookers")?.onlooker(visit, layout);
      return hasOpenAnswers
        ? actions(answers, layout.panel, layout.font)
        : hand(visit, scene, layout);
    },
  }[kind]();
  const { words, border } = layout;
  const hasTitle = plan.hasTitle && kind !== "curtain";
  // On a TV it reaches to the first seat, or from the other side across the scoreboard.
  const topSeats = plan.places.filter(({ edge }) => edge === "top");
  const corner = Math.min(layout.panel.w, ...topSeats.map(({ x }) => x)) - barSize;
  const titleWidth = Math.max(1.7 * barSize, isTv ? corner : 0);
  // Where seats fill the top of the felt, the pause is only in the menu.
  const pauseFits = plan.places.every(({ edge, x }) => edge !== "top" || x >= 2.05 * barSize);
  const barWidth = isOnItsSide(view) ? border.x : view.width;
  return h(
    "main.stage",
    {
      class: `stage ${kind === "curtain" ? "curtain" : "table"}`,
      "data-step": table.step,
      "data-ask": table.ask,
      "data-asked": visit.isAsked,
      "data-curtain": me.curtain,
      "data-watching": !isSeated,
      "data-answering": !hasOpenAnswers && answers.length > 0,
      "data-flipping": scene.moment?.kind === "flip",
      "aria-busy": visit.sending.size > 0,
    },
    kind !== "curtain" && h("h1.unseen", { tabindex: -1 }, t("table")),
    felt(
      scene,
      layout.felt,
      isSeated
        ? [drawPile(visit, table, plan.pile), callButton(visit, table, plan.call)]
        : [lyingPile(scene), isTv && ifLoaded("onlookers")?.turnSign(scene)],
      !hasOpenAnswers && actions(answers, plan.actions, layout.font),
      bubbles(visit, scene),
      picker(visit, table, plan, layout.scale, barSize),
    ),
    kind !== "curtain" && [
      h("div.dock.box", {
        style: placed({ ...words, h: view.height - words.y, w: view.width - words.x }),
      }),
      news(visit, table, layout),
    ],
    h("div.carpet-border.box", {
      "data-thin": Math.min(border.w, border.h) < 8,
      style: placed(border),
    }),
    openHands > 0 && ifLoaded("hands")?.openHands(scene, layout),
    panel,
    visit.overlay?.(layout),
    ownBar ??
      bar(
        visit,
        barWidth,
        hasTitle && title(visit, table, titleWidth, barSize * (isTv ? 0.38 : 0.29)),
        roundClock,
        pauseFits && kind !== "curtain" && !isSolo(visit) && pauseButton(visit, "quiet.pause"),
      ),
  );
}
