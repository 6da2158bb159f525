/** Starts the page, and shows the screen that its address asks for. */

import { loadCatalog } from "./api.js";
import { saved, savedSeat } from "./saved.js";
import { showDoor } from "./screens/door.js";
import { showHome } from "./screens/home.js";
import { enterRoom, exitRoom } from "./screens/room.js";
import { readCode, site } from "./site.js";
import { unlockSound } from "./sound.js";
import { redraw } from "./stage.js";
import { language, loadLanguage } from "./words.js";

function route() {
  exitRoom();
  const path = location.pathname.slice(site.root.length);
  if (!path.startsWith("/r/")) return showHome();
  const code = readCode(path);
  const seat = savedSeat(code);
  return seat ? enterRoom(seat) : showDoor(code);
}

const chosen = saved().language;
await loadLanguage(chosen && chosen in site.languages ? chosen : language());
route();
loadCatalog();
addEventListener("popstate", route);
addEventListener("resize", redraw);
addEventListener("click", unlockSound);
