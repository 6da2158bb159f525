/** Watching a finished round again. */

export { openReplay } from "./replay";
