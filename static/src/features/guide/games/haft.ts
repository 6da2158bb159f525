/** Haft Khabis, with ordinary playing cards. */

import type { GameGuide } from "./game-guide";

export const haft: GameGuide = () => ({
  match: "match.haft",
  example: { top: "hearts-5", fit: "hearts-9 clubs-5 spades-j", others: "spades-4" },
  cards: [
    { cards: "hearts-7", text: "card.haft_7" },
    { cards: "clubs-8", text: "card.skipall" },
    { cards: "diamonds-10", text: "card.reverse" },
    { cards: "spades-a", text: "card.skip" },
    { cards: "hearts-j", text: "card.haft_j" },
    { cards: "clubs-2", text: "card.haft_2" },
  ],
  catching: "catch",
  points: [{ cards: "clubs-3 hearts-7 spades-k", points: 1 }],
  tips: ["tip.suit"],
});
