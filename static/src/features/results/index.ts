/** The end of a round or a match. */

export { confetti, results } from "./results";
