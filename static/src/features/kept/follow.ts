/** Keeps what is known of a kept table up to date, and makes the browser remember the table. */

import { inviteWith, type KeptInvitation, qrPicture } from "@/features/invite";
import { api } from "@/platform/api";
import { find } from "@/platform/dom";
import { languageQuery, markAddresses } from "@/platform/language";
import type { Invitation, Refusal, Standings } from "@/platform/protocol";
import { roomPath, site } from "@/platform/site";
import { t } from "@/platform/words";
import { noteKey, putKeyInAddress } from "@/session/kept-keys";
import { perVisit, type Visit } from "@/session/visit";
import { redraw } from "@/ui/stage";

const RETRY_MS = 5000;

interface Answer<Value> {
  stamp: string;
  value?: Value;
  refusal?: Refusal;
}

/** Gives a way to ask for one kind of answer, which keeps the last for each path. */
function asker<Value>(visit: Visit, onValue?: (value: Value) => void, body?: object) {
  const answers = new Map<string, Answer<Value>>();
  /** It asks again when the stamp has changed, or a while after a failure. */
  return (path: string, stamp: string): Readonly<Answer<Value>> => {
    const last = answers.get(path);
    if (last?.stamp === stamp) return last;
    const answer: Answer<Value> = { stamp, value: last?.value };
    answers.set(path, answer);
    api<Value>(path, { token: visit.seat.token, body })
      .then(
        (value) => {
          answer.value = value;
          if (answers.get(path) === answer) onValue?.(value);
        },
        (refusal: Refusal) => {
          answer.refusal = refusal;
          setTimeout(() => {
            answer.stamp = "";
            redraw();
          }, RETRY_MS);
        },
      )
      .then(redraw);
    return answer;
  };
}

const keptState = perVisit((visit) => {
  inviteWith(visit, () => invitationTo(visit));
  visit.onClose(() => setManifest(`${site.root}/app.webmanifest`));
  return {
    /** The names and faces that this visit has seen. */
    people: new Set<string>(),
    askStandings: asker<Standings>(visit),
    askInvitation: asker<Invitation>(visit, (value) => showLink(visit.room.code, value)),
    askForCookie: asker(visit, undefined, {}),
  };
});

/** Coming and going does not change the standings, but a new member or a new name does. */
export function standingsOf(visit: Visit, query = "period=year") {
  const { code, revision, players } = visit.room;
  const { people, askStandings } = keptState(visit);
  for (const { id, name, avatar, bot, wants } of players) {
    if (!bot && !wants) people.add(`${id} ${avatar} ${name}`);
  }
  return askStandings(`rooms/${code}/standings?${query}`, `${revision} ${people.size}`);
}

function setManifest(href: string) {
  find('link[rel="manifest"]')?.setAttribute("href", href);
  markAddresses();
}

function showLink(code: string, { key }: Invitation) {
  if (!key || location.pathname !== roomPath(code)) return;
  noteKey(code, `#key=${key}`);
  putKeyInAddress(code);
  setManifest(`${roomPath(code)}/app.webmanifest`);
}

function invitationTo(visit: Visit): ReturnType<KeptInvitation> {
  const { code, revision } = visit.room;
  const path = `rooms/${code}/invite${languageQuery()}`;
  const { value } = keptState(visit).askInvitation(path, `${revision}`);
  return value?.qr && { url: value.url, picture: qrPicture(value.qr, t("invite.qr")) };
}

/** For every draw. */
export function follow(visit: Visit) {
  keptState(visit).askForCookie(`tables/${visit.room.code}`, "once");
  invitationTo(visit);
}
