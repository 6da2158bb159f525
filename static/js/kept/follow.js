/** Keeps what is known of a kept table up to date, and makes the browser remember the table. */

import { api } from "../api.js";
import { find } from "../dom.js";
import { languageQuery, markAddresses } from "../language.js";
import { keptInvitations } from "../parts/invite.js";
import { qrPicture } from "../parts/qr-picture.js";
import { roomPath, site } from "../site.js";
import { redraw } from "../stage.js";
import { noteKey, putKeyInAddress } from "../tables.js";
import { t } from "../words.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("../generated/protocol.js").TableStandings} Standings
 * @typedef {import("../generated/protocol.js").Invitation} Invitation
 * @typedef {{stamp: string, value?: any, refusal?: Refusal}} Answer
 */

const RETRY_MS = 5000;

/** For each visit, by path. @type {WeakMap<Visit, Map<string, Answer>>} */
const answers = new WeakMap();

/**
 * The last answer. It is asked for again when the stamp has changed, or a while after a failure.
 * @param {Visit} visit @param {string} path @param {string} stamp
 * @param {(value: any) => void} [onValue] @param {object} [body]
 */
function ask(visit, path, stamp, onValue, body) {
  const known = answers.get(visit) ?? new Map();
  answers.set(visit, known);
  if (known.get(path)?.stamp === stamp) return /** @type {Answer} */ (known.get(path));
  /** @type {Answer} */
  const answer = { stamp, value: known.get(path)?.value };
  known.set(path, answer);
  api(path, { token: visit.seat.token, body })
    .then(
      (value) => {
        answer.value = value;
        if (known.get(path) === answer) onValue?.(value);
      },
      (refusal) => {
        answer.refusal = refusal;
        setTimeout(() => {
          answer.stamp = "";
          redraw();
        }, RETRY_MS);
      },
    )
    .then(redraw);
  return answer;
}

/** The names and faces that each visit has seen. @type {WeakMap<Visit, Set<string>>} */
const met = new WeakMap();

/**
 * Coming and going does not change the standings, but a new member or a new name does.
 * @param {Visit} visit @param {string} [query] @returns {{value?: Standings, refusal?: Refusal}}
 */
export function standingsOf(visit, query = "period=year") {
  const { code, revision, players } = visit.room;
  const people = met.get(visit) ?? new Set();
  met.set(visit, people);
  for (const { id, name, avatar, bot, wants } of players) {
    if (!bot && !wants) people.add(`${id} ${avatar} ${name}`);
  }
  return ask(visit, `rooms/${code}/standings?${query}`, `${revision} ${people.size}`);
}

/** @param {string} href */
function setManifest(href) {
  find('link[rel="manifest"]')?.setAttribute("href", href);
  markAddresses();
}

/** @param {string} code @param {Invitation} invitation */
function showLink(code, { key }) {
  if (!key || location.pathname !== roomPath(code)) return;
  noteKey(code, `#key=${key}`);
  putKeyInAddress(code);
  setManifest(`${roomPath(code)}/app.webmanifest`);
}

/** @param {Visit} visit */
function invitationTo(visit) {
  const { code, revision } = visit.room;
  const path = `rooms/${code}/invite${languageQuery()}`;
  /** @type {Invitation | undefined} */
  const known = ask(visit, path, `${revision}`, (value) => showLink(code, value)).value;
  return known?.qr ? { url: known.url, picture: qrPicture(known.qr, t("invite.qr")) } : undefined;
}

/** For every draw. @param {Visit} visit */
export function follow(visit) {
  const { code } = visit.room;
  ask(visit, `tables/${code}`, "once", undefined, {});
  invitationTo(visit);
  keptInvitations.set(code, () => invitationTo(visit));
}

export function exit() {
  keptInvitations.clear();
  setManifest(`${site.root}/app.webmanifest`);
}
