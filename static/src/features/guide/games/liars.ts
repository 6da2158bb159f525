/** Liar's. A star after a face makes it a liar card. */

import { classic, NUMBERS } from "./classic";
import type { GameGuide, SpecialCards } from "./game-guide";

const WILD_CHALLENGE: SpecialCards = { cards: "wild-challenge", text: "card.wild_challenge" };

export const liars: GameGuide = (rules) => ({
  ...classic(rules),
  example: { top: "red-7", fit: "red-2 blue-7 yellow-5*", others: "green-4" },
  cards: [
    { cards: "yellow-5*", text: "card.liar" },
    { cards: "red-skip*", text: "card.skip" },
    { cards: "green-reverse*", text: "card.reverse" },
    { cards: "blue-draw2*", text: "card.draw" },
    { cards: "wild-draw4*", text: "card.wild_draw" },
    ...(rules.wild_challenge ? [WILD_CHALLENGE] : []),
  ],
  challenge: undefined,
  points: [
    NUMBERS,
    { cards: "red-skip* green-reverse* blue-draw2*", points: 20 },
    { cards: `wild-draw4*${rules.wild_challenge ? " wild-challenge" : ""}`, points: 50 },
  ],
});
