/** The rules in force, and the host's quick choices. */

export { lastRulesButton } from "./last-rules";
export { chosenOptions, configure, presetPicker, quickChoices } from "./quick-choices";
export {
  gameIntro,
  openRules,
  optionsToShow,
  ruleChips,
  ruleInBrief,
  rulesInForce,
  rulesToShow,
  valueName,
  WITH_COMPANY,
} from "./rules";
