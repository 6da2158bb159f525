/**
 * A first round that teaches, on the real table. It needs no room: the engine has played it
 * beforehand, and generated/lesson.js holds what the player sees after each move.
 */

import { callAttention } from "../attention.js";
import { catchBack } from "../back.js";
import { note } from "../coach/note.js";
import { h, icon } from "../dom.js";
import { isBusy } from "../entering.js";
import { carpetOf } from "../games/index.js";
import { LESSON } from "../generated/lesson.js";
import { noteControls } from "../gestures.js";
import { myself } from "../names.js";
import { avatar } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { crown, footer, sunburst } from "../parts/ornaments.js";
import { preferences } from "../preferences.js";
import { Reactions } from "../reactions.js";
import { save } from "../saved.js";
import { homeButton } from "../screens/notice.js";
import { confetti } from "../screens/results.js";
import { go } from "../site.js";
import { announce, clearAnnouncements, redraw, show } from "../stage.js";
import { table } from "../table/table.js";
import { callOf } from "../telling.js";
import { Visit } from "../visit.js";
import { sayAloud } from "../voice.js";
import { t } from "../words.js";
import { play } from "./ladder.js";
import { RIVALS } from "./rungs.js";

const RIVAL_MS = 1600;
const [RIVAL] = RIVALS;

const rivalName = () => t(`rival.${RIVAL.level}`);

/** @param {Move} one @param {Move} other */
const isSame = (one, other) =>
  /** @type {const} */ (["do", "card", "color", "target"]).every((key) => one[key] === other[key]);

/** Stands in for the socket. It takes only the move that is being taught. */
class Teacher {
  /** @type {import("../link.js").Status} */
  status = "up";
  reason = "";
  #index = -1;
  #timer = 0;

  /** @param {(state: State) => void} onState */
  constructor(onState) {
    this.onState = onState;
  }

  get step() {
    return LESSON.steps[this.#index];
  }

  get text() {
    const call = callOf(LESSON.room.game);
    return t(`lesson.${this.step.teaches ?? "wait"}`, { name: rivalName(), call });
  }

  next() {
    const { state, move } = LESSON.steps[++this.#index];
    const people = [myself([RIVAL.avatar]), { name: rivalName(), avatar: RIVAL.avatar }];
    const room = {
      ...LESSON.room,
      names: people.map(({ name }) => name),
      avatars: people.map((person) => person.avatar ?? RIVAL.avatar),
    };
    const isOver = this.#index === LESSON.steps.length - 1;
    // A lit draw pile would be tapped before the catch.
    const moves = state.me.moves.filter((one) => move?.do !== "catch" || one.do === "catch");
    const me = { ...state.me, moves };
    this.onState({ ...state, me, room: isOver ? { ...room, phase: "match_over" } : room });
    if (move) this.tell(this.text);
    else if (!isOver) this.#timer = setTimeout(() => this.next(), RIVAL_MS);
  }

  /** @param {string} text */
  tell(text) {
    announce(text);
    sayAloud(text);
    redraw();
  }

  /** @param {Command} command @returns {Promise<Refusal | null>} */
  async send(command) {
    const wanted = this.step.move;
    // A real answer never comes within the tap.
    await new Promise((done) => setTimeout(done));
    if (wanted !== this.step.move) return { code: "stale" };
    if (!wanted) return { code: "not_your_turn" };
    if (command.type !== "move" || !isSame(/** @type {Move} */ (command.move), wanted)) {
      this.tell(`${t("lesson.wrong")} ${this.text}`);
      return { code: "illegal_move" };
    }
    this.next();
    return null;
  }

  close() {
    clearTimeout(this.#timer);
  }
}

const finish = () =>
  h(
    "main.results",
    null,
    h(
      "div.outcome",
      null,
      h(
        "div.podium",
        { "data-final": true, "data-players": 2 },
        h(
          "div.laurels",
          null,
          confetti("div.confetti"),
          sunburst(),
          avatar(myself([RIVAL.avatar]).avatar),
          crown(),
        ),
        h("h1.cartouche", { tabindex: -1 }, t("results.you_win")),
        h("p", null, t("lesson.won", { name: rivalName() })),
      ),
    ),
    footer(
      homeButton("plain"),
      button("ladder.play", () => play(RIVAL, LESSON.room.game), {
        kind: "gold.main",
        icon: "deal",
        label: t("ladder.play", { name: rivalName() }),
        "data-taken": isBusy("ladder.play"),
      }),
    ),
  );

export function open() {
  save({ lesson: true });
  let isOn = true;
  const reactions = new Reactions();
  const listeners = {
    onState(/** @type {State} */ state) {
      // Back leaves the lesson, and not the site. The choice of a colour takes it over for a while.
      catchBack(() => isOn, go);
      reactions.to(visit, state);
    },
    onStatus: redraw,
    onMoment() {
      noteControls();
      redraw();
    },
  };
  /** @type {Visit} */
  const visit = new Visit({ code: "", token: "", at: 0 }, listeners, (on) => new Teacher(on));
  const teacher = /** @type {Teacher} */ (visit.link);
  visit.overlay = (layout) => {
    const { move } = teacher.step;
    const correction = move && visit.refusal && h("b", null, t("lesson.wrong"), " ");
    return (
      !!(move || visit.table?.turn) && note(icon("bulb"), [correction, teacher.text], move, layout)
    );
  };
  const stop = () => {
    isOn = false;
    teacher.close();
    visit.moments.drop(() => true);
    callAttention(false, false);
    clearAnnouncements();
  };
  addEventListener("popstate", stop, { once: true });

  const skip = () =>
    h(
      "div.bar",
      null,
      button("lesson.skip", () => go(), { kind: "quiet", icon: "close" }),
    );
  teacher.next();
  show(() => {
    const isAtTable = visit.room.phase === "playing" || visit.moments.current;
    return h(
      "div.screen.room.lesson",
      { style: carpetOf(LESSON.room.game), "data-large": preferences().large },
      isAtTable && visit.table ? table(visit, visit.table, skip()) : finish(),
    );
  });
}
