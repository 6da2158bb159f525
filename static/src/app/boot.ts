/**
 * Stands by until the page has started: says so if the browser is too old, and asks again for a
 * main script that was lost. The page starts without it too, so either of the two may be lost.
 *
 * Any browser must be able to read this file, so it imports nothing and is built as ES5.
 */

var LONGEST_PAUSE_MS = 5000;
var PATIENCE_MS = 15000;

var root = document.documentElement;
var main = document.querySelector("script[type=module]") as HTMLScriptElement;
var retries = 0;
var timer = 0;

/** Between them, these came with Safari 14.1, Firefox 91 and Chrome 79. Chrome 79 fails to parse the main script. */
var isRecent = () =>
  "visualViewport" in window && "ListFormat" in Intl && CSS.supports("top", "min(1px)");

var reveal = (id: string) => document.getElementById(id)?.removeAttribute("hidden");

var hide = (id: string) => document.getElementById(id)?.setAttribute("hidden", "");

function sayTooOld() {
  clearTimeout(timer);
  root.setAttribute("data-too-old", "");
  hide("app");
  hide("unreachable");
  reveal("splash");
  reveal("too-old");
}

function retryIn(ms: number) {
  clearTimeout(timer);
  timer = setTimeout(retry, ms);
}

function retry() {
  if (root.hasAttribute("data-started")) return;
  // A browser remembers that a module has failed, so every retry has an address of its own.
  var url = `${main.src}?retry=${++retries}`;
  var policy = Reflect.get(window, "trustedTypes")?.createPolicy("boot", {
    createScriptURL: String,
  });
  var script = document.createElement("script");
  script.type = "module";
  script.src = policy?.createScriptURL(url) ?? url;
  // It has arrived, so if it did not start, this browser cannot run it.
  script.onload = () => root.hasAttribute("data-started") || sayTooOld();
  script.onerror = () => {
    reveal("unreachable");
    retryIn(Math.min(retries * 1000, LONGEST_PAUSE_MS));
    // A server that answers, but not with this file, has been upgraded.
    fetch(main.src, { method: "HEAD", cache: "no-store" }).then(
      (response) => response.status === 404 && setTimeout(() => location.reload(), 1000),
      () => {},
    );
  };
  document.head.appendChild(script);
  retryIn(PATIENCE_MS);
}

if (isRecent()) {
  retryIn(PATIENCE_MS);
  addEventListener("load", retry);
} else {
  // Now, to stop the main script if it has not started, and again when the sentence is sure to be in the page.
  sayTooOld();
  addEventListener("load", sayTooOld);
}
