/** No Mercy. */

import { classic, NUMBERS, REVERSE, SKIP } from "./classic";
import type { GameGuide } from "./game-guide";

export const nomercy: GameGuide = (rules) => ({
  ...classic(rules),
  example: { top: "red-7", fit: "red-2 blue-7 wild-draw6", others: "green-4" },
  cards: [
    SKIP,
    REVERSE,
    { cards: "blue-draw2 red-draw4", text: "card.draw" },
    { cards: "yellow-skipall", text: "card.skipall" },
    { cards: "green-discardall", text: "card.discardall" },
    { cards: "wild-draw6 wild-draw10", text: "card.wild_draw" },
    { cards: "wild-reverse4", text: "card.reverse4" },
    { cards: "wild-roulette", text: "card.roulette" },
  ],
  challenge: undefined,
  points: [
    NUMBERS,
    {
      cards: "red-skip green-reverse blue-draw2 red-draw4 yellow-skipall green-discardall",
      points: 20,
    },
    { cards: "wild-draw6 wild-draw10 wild-reverse4 wild-roulette", points: 50 },
  ],
});
