/** What has happened in a room, as far as this page has been told. */

/** `at` is on the clock of `performance.now`. @typedef {{key: number, at: number, event: GameEvent, names: string[]}} Happening */

const REMEMBERED = 160;
/** What a seat does by its own choice. */
const DEEDS = [
  ...["played", "drew", "passed", "color", "claimed", "believed", "offered"],
  ...["challenged", "swapped", "gave", "uno", "caught"],
];

const SEAT_NEWS = ["stand_in", "returned"];

let happenings = 0;

/**
 * Adds events to the log or to the chat.
 * @param {import("./visit.js").Visit} visit @param {GameEvent[]} events @param {number} at
 */
export function remember(visit, events, at) {
  for (const event of events) {
    /** @type {Happening[]} */
    const list = event.type === "said" ? visit.chat : visit.log;
    // The ticker shows the last line. A role that passes with a seat must not hide that news.
    const isAside = event.type === "host" && SEAT_NEWS.includes(list[list.length - 1]?.event.type);
    const happening = { key: ++happenings, at, event, names: visit.room.names };
    list.splice(list.length - Number(isAside), 0, happening);
    if (list.length > REMEMBERED) list.shift();
  }
}

/**
 * Starts again from a new socket's history. It is not news, so nothing shows it as such.
 * @param {import("./visit.js").Visit} visit @param {GameEvent[]} history @param {boolean} isFirst
 */
export function recall(visit, history, isFirst) {
  const lastText = () => visit.chat.filter(({ event }) => event.text).pop();
  const before = lastText();
  const deal = history.map(({ type }) => type).lastIndexOf("dealt");
  visit.log = [];
  visit.chat = [];
  remember(
    visit,
    history.filter(({ type }, index) => type === "said" || index >= deal),
    -Infinity,
  );
  const wasRead = !before || before.key <= visit.chatRead;
  const isSame = JSON.stringify(before?.event) === JSON.stringify(lastText()?.event);
  if (isFirst || (wasRead && isSame)) visit.chatRead = happenings;
}

/** Those of the log that a bot did in a person's seat. @param {import("./visit.js").Visit} visit */
export function doneByStandIns({ log, room }) {
  const seats = new Set(room.players.filter((one) => one.stand_in).map(({ seat }) => seat));
  return new Set(
    [...log].reverse().filter(({ event }) => {
      if (event.type === "returned") seats.add(event.seat);
      if (event.type === "stand_in") seats.delete(event.seat);
      const isForced = event.type === "drew" && event.why !== "turn";
      return "seat" in event && seats.has(event.seat) && DEEDS.includes(event.type) && !isForced;
    }),
  );
}
