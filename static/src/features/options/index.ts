/** The host's forms: all the options, those between rounds, and the order of seats. */

export { openArrange } from "./arrange";
export { openBetweenRounds } from "./between-rounds";
export { openOptions, optionSettings } from "./options";
