/** All that a room shows because it is a kept table. */

export { exit, follow } from "./follow.js";
export {
  leaderOf,
  lobbyStandings,
  matchOnShow,
  resultStandings,
  tvStandings,
  winsOf,
} from "./leaders.js";
export { askToLeave, phonelessButtons } from "./members.js";
export { menuButtons, openKeep, tableButton } from "./settings.js";
