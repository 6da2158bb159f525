/** Where the page's language is noted: for the next visit, and for whoever is sent a link. */

import { find } from "./dom";
import { save } from "./saved";
import { site } from "./site";
import { language } from "./words";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** The cookie has the server put this language's words in the page. */
export function rememberLanguage(tag: string) {
  save({ language: tag });
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers have no Cookie Store.
  document.cookie = `takkart_language=${tag};path=${site.root || "/"};max-age=${YEAR_SECONDS};samesite=lax`;
}

/** The query that puts a link's preview in the page's language. */
export const languageQuery = () => `?lang=${language()}`;

/** People also share the address bar's link, and put the page on their home screen. */
export function markAddresses() {
  const address = new URL(location.href);
  // A preview is in English without it, so that address can stay short.
  if (language() === "en") address.searchParams.delete("lang");
  else address.searchParams.set("lang", language());
  if (address.href !== location.href) history.replaceState(history.state, "", address.href);

  const link = find('link[rel="manifest"]') as HTMLLinkElement;
  const manifest = new URL(link.href);
  manifest.searchParams.set("lang", language());
  if (manifest.href !== link.href) link.href = manifest.href;
}
