/** Classic. The other games start from it and say where they differ. */

import type { GameGuide, SpecialCards } from "./game-guide";

export const SKIP: SpecialCards = { cards: "red-skip", text: "card.skip" };
export const REVERSE: SpecialCards = { cards: "green-reverse", text: "card.reverse" };
export const WILD: SpecialCards = { cards: "wild", text: "card.wild" };
export const NUMBERS = { cards: "red-1 yellow-5 blue-9" };

export const classic: GameGuide = () => ({
  match: "match",
  example: { top: "red-7", fit: "red-2 blue-7 wild", others: "green-4" },
  cards: [
    SKIP,
    REVERSE,
    { cards: "blue-draw2", text: "card.draw" },
    WILD,
    { cards: "wild-draw4", text: "card.wild_draw" },
  ],
  challenge: "challenge.classic",
  catching: "catch",
  points: [
    NUMBERS,
    { cards: "red-skip green-reverse blue-draw2", points: 20 },
    { cards: "wild wild-draw4", points: 50 },
  ],
  tips: ["tip.color", "tip.high"],
});
