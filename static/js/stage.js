/** What is on show: one screen, perhaps a sheet over it, and a passing message. */

import { catchBack } from "./back.js";
import { find, h, icon, patch } from "./dom.js";
import { fitTexts } from "./fit.js";
import { t } from "./words.js";

/**
 * @typedef {import("./dom.js").Content} Content
 * @typedef {{name: string, title: () => Content, body: () => Content}} Sheet
 */

const TOAST_MS = 4000;

/** Where the focus goes when its element has left the page, best first. */
const FOCUS_FALLBACKS = [
  "dialog button",
  ".picker button",
  "[data-focus]",
  ".hand [data-playable]",
  ".hand button",
  "main h1",
];

/** @type {() => Content} */
let screen = () => null;
/** @type {Sheet | null} */
let sheet = null;
/** Where the focus was before the sheet. @type {Element | null} */
let opener = null;
/** @type {Content} */
let toastText = null;
let toastTimer = 0;
/** @type {{key: number, text: string}[]} */
let announced = [];
let linesAnnounced = 0;
let nextRedraw = { at: Infinity, timer: 0 };

/** @param {() => Content} draw */
export function show(draw) {
  screen = draw;
  sheet = null;
  redraw();
}

export function redraw() {
  const focused = document.activeElement;

  const lines = announced.map(({ key, text }) => h("p", { key }, text));
  const news = [
    h("p.toast", { role: "status" }, toastText),
    h("div.unseen", { role: "log", "aria-live": "polite" }, lines),
  ];
  patch(/** @type {Element} */ (find("#app")), [
    h("div", { inert: !!sheet, "aria-hidden": sheet && "true" }, screen()),
    // Only what is inside an open sheet can be seen and heard.
    sheet ? dialog(sheet, news) : news,
  ]);
  fitTexts();
  if (focused === document.body || document.activeElement !== document.body) return;
  const next = focused?.isConnected ? focused : FOCUS_FALLBACKS.map(find).find(Boolean);
  /** @type {HTMLElement | undefined} */ (next)?.focus({ preventScroll: true });
}

/** For whatever changes with time alone. Ask again on every draw. @param {number} ms */
export function redrawIn(ms) {
  const at = performance.now() + ms;
  if (at >= nextRedraw.at) return;
  clearTimeout(nextRedraw.timer);
  const timer = setTimeout(() => {
    nextRedraw.at = Infinity;
    redraw();
  }, ms);
  nextRedraw = { at, timer };
}

/** @param {string} name @param {() => Content} title @param {() => Content} body */
export function openSheet(name, title, body) {
  if (!sheet) opener = document.activeElement;
  sheet = { name, title, body };
  catchBack(() => !!sheet, closeSheet);
  redraw();
}

/** @param {string} [name] Close it only if it is this one. */
export function closeSheet(name) {
  if (!sheet || (name && sheet.name !== name)) return;
  sheet = null;
  redraw();
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

export const openSheetName = () => sheet?.name;

/** @param {string} name */
export const isOpen = (name) => sheet?.name === name;

/** @param {Content} text */
export function toast(text) {
  toastText = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, TOAST_MS, "");
  redraw();
}

/** Has a screen reader say this at the next redraw. @param {string} text */
export function announce(text) {
  announced = [...announced.slice(-7), { key: ++linesAnnounced, text }];
}

export function clearAnnouncements() {
  announced = [];
}

/** @param {Sheet} sheet @param {Content} news */
function dialog({ name, title, body }, news) {
  const close = () => closeSheet(name);
  const paper = h(
    "dialog.sheet.paper",
    {
      open: true,
      role: "dialog",
      "aria-modal": true,
      "data-sheet": name,
      "aria-labelledby": "sheet-title",
      mount: () => sheetStops()[0].focus({ preventScroll: true }),
    },
    h(
      "div.sheet-head",
      null,
      h("h2", { id: "sheet-title" }, title()),
      h(
        "button.round",
        { "aria-label": t("close"), "data-do": "close", onclick: close },
        icon("close"),
      ),
    ),
    h("div.sheet-body", { tabindex: 0, role: "group", "aria-labelledby": "sheet-title" }, body()),
    news,
  );
  return h(
    "div.backdrop",
    { key: name },
    h("div.outside", { "data-tap": true, onclick: close }),
    paper,
  );
}

/** What Tab stops at in the open sheet. */
function sheetStops() {
  const all = find("dialog")?.querySelectorAll(
    "a[href], button, input, select, summary, [tabindex]",
  );
  return /** @type {HTMLElement[]} */ (Array.from(all ?? [])).filter(
    (stop) => stop.tabIndex >= 0 && !stop.matches(":disabled") && stop.getClientRects().length,
  );
}

// Older browsers have neither `showModal` nor `inert`, so the sheet keeps the keyboard by itself.
document.addEventListener("keydown", (event) => {
  if (!sheet) return;
  if (event.key === "Escape") closeSheet();
  if (event.key !== "Tab") return;
  const stops = event.shiftKey ? sheetStops().reverse() : sheetStops();
  const focused = document.activeElement;
  if (focused !== stops[stops.length - 1] && focused?.closest("dialog")) return;
  event.preventDefault();
  stops[0].focus();
});
