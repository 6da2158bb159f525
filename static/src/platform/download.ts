/** Saving a file. People pass it on, so neither its name nor its origin may name a room. */

const KEEP_MS = 60000;

export function download(file: Blob, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `takkart-${name}`;
  // Some systems note the referrer beside the file.
  link.rel = "noreferrer";
  link.click();
  setTimeout(URL.revokeObjectURL, KEEP_MS, link.href);
}
