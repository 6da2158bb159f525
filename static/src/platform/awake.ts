/**
 * Keeps the screen on. Plain HTTP and older browsers have no wake lock, but they do not let the
 * screen sleep while it shows a live video. So there the page plays one, made of a canvas.
 */

const FRAME_MS = 1000;

let isWanted = false;
/** Lets the screen sleep again. */
let release: Promise<() => unknown> | null = null;

export function keepAwake(wanted: boolean) {
  isWanted = wanted;
  update();
}

/** A browser drops its lock whenever the page is hidden. */
function update() {
  if (isWanted && !document.hidden) {
    release ??= takeLock().catch(playVideo);
  } else {
    release?.then((letSleep) => letSleep());
    release = null;
  }
}

async function takeLock() {
  if (!navigator.wakeLock) return playVideo();
  const lock = await navigator.wakeLock.request("screen");
  return () => lock.release();
}

function playVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const context = canvas.getContext("2d");
  const video = Object.assign(document.createElement("video"), {
    muted: true,
    srcObject: canvas.captureStream?.() ?? null,
  });
  video.setAttribute("playsinline", "");
  video.setAttribute("aria-hidden", "true");
  // Only a video that is on the screen counts, however small and faint.
  video.style.cssText =
    "position:fixed;top:0;left:0;z-index:99;width:2px;height:2px;opacity:.01;pointer-events:none";
  document.body.append(video);
  // A phone that saves power plays it only after a tap, and a call may pause it.
  const play = () => {
    context?.fillRect(0, 0, 2, 2);
    if (video.paused) video.play().catch(() => {});
  };
  play();
  const timer = setInterval(play, FRAME_MS);
  addEventListener("click", play, true);
  return () => {
    clearInterval(timer);
    removeEventListener("click", play, true);
    video.pause();
    video.remove();
  };
}

document.addEventListener("visibilitychange", update);
