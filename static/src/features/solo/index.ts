/** Playing alone: against the computer, and up the ladder of rivals. */

export { openComputer } from "./computer";
export { openLadder, playRival } from "./ladder";
