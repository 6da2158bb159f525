/** Hints during a round, and its review afterwards. */

export { showHint } from "./hint";
export { note } from "./note";
export { openReview } from "./review";
