/** A first round that teaches. */

export { openLesson } from "./lesson";
