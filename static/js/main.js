/** Starts the page, and shows the screen that its address asks for. */

import { loadCatalog } from "./api.js";
import { unlockSound } from "./audio.js";
import { pause } from "./files.js";
import { load } from "./load.js";
import { saved, savedSeat } from "./saved.js";
import { showDoor, takeOpening } from "./screens/door.js";
import { showHome } from "./screens/home.js";
import { homeButton, notice } from "./screens/notice.js";
import { readCode, site } from "./site.js";
import { redraw, show } from "./stage.js";
import { loadLanguage, t } from "./words.js";

const RETRY_MS = 3000;

/** @type {import("./load.js").Bundles["room"] | undefined} */
let room;
let isWaitingForRoom = false;
let isUnreachable = false;

function route() {
  room?.exitRoom();
  isWaitingForRoom = false;
  const path = location.pathname.slice(site.root.length);
  if (!path.startsWith("/r/")) return showHome();
  const code = readCode(path);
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
  while (!room) {
    room = await load("room").catch(async (refusal) => {
      if (!refusal.code) throw refusal;
      isUnreachable = true;
      redraw();
      await pause(RETRY_MS);
      return undefined;
    });
  }
  if (isWaitingForRoom) route();
}

async function start() {
  const chosen = saved().language;
  // If the chosen language cannot be had, the one that came with the page will do.
  if (chosen && chosen in site.languages) await loadLanguage(chosen).catch(() => {});
  route();
  loadCatalog();
  loadRoom();
  addEventListener("popstate", route);
  addEventListener("resize", redraw);
  addEventListener("click", unlockSound);
}

start();
