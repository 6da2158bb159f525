/** A game that the host has paused. */

export { pause } from "./pause";
