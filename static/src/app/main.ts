/** Starts the page, and shows the screen that its address asks for. */

import {
  closeDoor,
  homeButton,
  notice,
  readCode,
  showArrival,
  showDoor,
  showHome,
  takeOpening,
} from "@/features/entry";
import { find } from "@/platform/dom";
import { untilLoaded } from "@/platform/files";
import { markAddresses, rememberLanguage } from "@/platform/language";
import { getStyles, load, type Parts } from "@/platform/load";
import { saved } from "@/platform/saved";
import { site } from "@/platform/site";
import { loadLanguage, t } from "@/platform/words";
import { noteKey, putKeyInAddress } from "@/session/kept-keys";
import { savedSeat } from "@/session/tickets";
import { unlockSound } from "@/ui/audio";
import { guardGestures } from "@/ui/gestures";
import { redraw, show } from "@/ui/stage";

const { dataset } = document.documentElement;

let room: Parts["room"] | undefined;
let isWaitingForRoom = false;
let isUnreachable = false;

function route() {
  room?.exitRoom();
  closeDoor();
  isWaitingForRoom = false;
  markAddresses();
  const path = location.pathname.slice(site.root.length);
  if (!path.startsWith("/r/")) return showHome();
  const code = readCode(path);
  noteKey(code, location.href);
  const transfer = new URLSearchParams(location.hash.slice(1)).get("transfer");
  if (transfer) return showArrival(code, transfer);
  putKeyInAddress(code);
  const seat = savedSeat(code);
  if (!seat) return showDoor(code);
  if (room) return room.enterRoom(seat, takeOpening(code));
  show(waitingForRoom);
  isWaitingForRoom = true;
}

const waitingForRoom = () =>
  isUnreachable ? notice(t("link.down"), homeButton("quiet")) : notice(t("link.connecting"));

/** Nearly every visit leads to a room, so its bundle is fetched while the first screen is read. */
async function loadRoom() {
  room = await untilLoaded(
    () => load("room"),
    () => {
      isUnreachable = true;
      if (isWaitingForRoom) redraw();
    },
  );
  room.finishLeaving();
  if (isWaitingForRoom) route();
}

/** The page's own link to them may have been lost. Only they take the art out of the flow. */
async function requireStyles() {
  if (getComputedStyle(find(".art") as Element).display === "none") return;
  await untilLoaded(
    () => getStyles("main"),
    () => find("#unreachable")?.removeAttribute("hidden"),
  );
}

function hasFlexGap() {
  const box = document.body.appendChild(document.createElement("div"));
  box.style.cssText = "display:flex;flex-direction:column;gap:1px";
  box.append(document.createElement("i"), document.createElement("i"));
  const height = box.scrollHeight;
  box.remove();
  return height === 1;
}

async function start() {
  const chosen = Object.keys(site.languages).find((tag) => tag === saved().language);
  // Safari keeps a script's cookie for only a week.
  if (chosen) rememberLanguage(chosen);
  await Promise.all([
    requireStyles(),
    // If the chosen language cannot be had, the one that came with the page will do.
    chosen && loadLanguage(chosen).catch(() => {}),
  ]);
  loadRoom();
  if (!hasFlexGap())
    load("gaps").then(
      (gaps) => gaps.fillGaps(),
      () => {},
    );
  route();
  find("#splash")?.toggleAttribute("hidden", !("tooOld" in dataset));
  addEventListener("popstate", route);
  addEventListener("resize", redraw);
  addEventListener("click", unlockSound);
  guardGestures();
}

// boot.ts may have found the browser too old, or have sent for a second copy of this script.
if (!("tooOld" in dataset || "started" in dataset)) {
  dataset.started = "";
  start();
}
