/**
 * A first round that teaches, on the real table. It needs no room: the engine has played it
 * beforehand, and generated/steps.ts holds what the player sees after each move.
 */

import { carpetOf } from "@/cards/games";
import { note } from "@/features/coach";
import { homeButton } from "@/features/entry";
import { confetti } from "@/features/results";
import { playRival } from "@/features/solo";
import { isAtTable, reactTo, table, tableState } from "@/features/table";
import { h } from "@/platform/dom";
import { preferences } from "@/platform/preferences";
import type { ChosenMove, Command, Move, Refusal, State } from "@/platform/protocol";
import { save } from "@/platform/saved";
import { go } from "@/platform/site";
import { sayAloud } from "@/platform/voice";
import { t } from "@/platform/words";
import { isBusy } from "@/session/attempt";
import { RIVALS } from "@/session/ladder";
import { myself } from "@/session/names";
import { callOf } from "@/session/telling";
import { type Connection, Visit } from "@/session/visit";
import { avatar } from "@/ui/avatar";
import { catchBack } from "@/ui/back";
import { button } from "@/ui/controls";
import { icon } from "@/ui/icons";
import { crown, footer, sunburst } from "@/ui/ornaments";
import { announce, clearAnnouncements, redraw, show } from "@/ui/stage";
import { LESSON } from "./generated/steps";

const RIVAL_MS = 1600;
const [RIVAL] = RIVALS;

const rivalName = () => t(`rival.${RIVAL.level}`);

const isSame = (one: ChosenMove, other: Move) =>
  (["do", "card", "color", "target"] as const).every((key) => one[key] === other[key]);

/** Stands in for the socket. It takes only the move that is being taught. */
class Teacher implements Connection {
  readonly status = "up";
  readonly reason = "";
  #index = -1;
  #timer = 0;

  #onState: ((state: State) => void) | undefined;

  connect(onState: (state: State) => void) {
    this.#onState = onState;
    return this;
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
    this.#onState?.({ ...state, me, room: isOver ? { ...room, phase: "match_over" } : room });
    if (move) this.tell(this.text);
    else if (!isOver) this.#timer = setTimeout(() => this.next(), RIVAL_MS);
  }

  tell(text: string) {
    announce(text);
    sayAloud(text);
    redraw();
  }

  async send(command: Command): Promise<Refusal | null> {
    const wanted = this.step.move;
    // A real answer never comes within the tap.
    await new Promise((done) => setTimeout(done));
    if (wanted !== this.step.move) return { code: "stale" };
    if (!wanted) return { code: "not_your_turn" };
    if (command.type !== "move" || !isSame(command.move, wanted)) {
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

const finish = () => (
  <main class="results">
    <div class="outcome">
      <div class="podium" data-final data-players={2}>
        <div class="laurels">
          {confetti("confetti")}
          {sunburst()}
          {avatar(myself([RIVAL.avatar]).avatar)}
          {crown()}
        </div>
        <h1 class="cartouche" tabindex={-1}>
          {t("results.you_win")}
        </h1>
        <p>{t("lesson.won", { name: rivalName() })}</p>
      </div>
    </div>
    {footer(
      homeButton("plain"),
      button("ladder.play", () => playRival(RIVAL, LESSON.room.game), {
        kind: "gold main",
        icon: "deal",
        label: t("ladder.play", { name: rivalName() }),
        "data-taken": isBusy("ladder.play"),
      }),
    )}
  </main>
);

export function openLesson() {
  save({ lesson: true });
  let isOn = true;
  const teacher = new Teacher();
  const visit = new Visit({ code: "", token: "", at: 0 }, (onState) => teacher.connect(onState));
  // Back leaves the lesson, and not the site. The choice of a colour takes it over for a while.
  visit.subscribe(() => catchBack(() => isOn, go));
  reactTo(visit);
  tableState(visit).layOver((layout) => {
    const { move } = teacher.step;
    const correction = move && tableState(visit).refusal && <b>{t("lesson.wrong")} </b>;
    return (
      !!(move || visit.table?.turn) && note(icon("bulb"), [correction, teacher.text], move, layout)
    );
  });

  const stop = () => {
    isOn = false;
    visit.close();
    clearAnnouncements();
  };
  addEventListener("popstate", stop, { once: true });
  const skip = () => (
    <div class="bar">{button("lesson.skip", () => go(), { kind: "quiet", icon: "close" })}</div>
  );
  teacher.next();
  show(() => (
    <div
      class="screen room lesson"
      style={carpetOf(LESSON.room.game)}
      data-large={preferences().large}
    >
      {visit.table && isAtTable(visit) ? table(visit, visit.table, skip) : finish()}
    </div>
  ));
}
