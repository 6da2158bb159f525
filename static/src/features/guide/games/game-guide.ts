/** What the guide says of a game. Each game has a file beside this one. */

import type { Options } from "@/platform/protocol";
import type { After } from "@/platform/words";

/** The key of some words, after `guide.`. */
export type GuideText = After<"guide.">;

/** `cards` are faces with spaces between them. `dark` draws wilds in the dark side's colours. */
export interface SpecialCards {
  cards: string;
  text: GuideText;
  dark?: boolean;
}

export interface CardPoints {
  cards: string;
  /** Else each card's number. */
  points?: number;
  dark?: boolean;
}

export interface Guide {
  /** The words for which cards fit. */
  match: GuideText;
  example: { top: string; fit: string; others: string };
  cards: SpecialCards[];
  /** The words for what a challenge costs. */
  challenge?: GuideText;
  /** The words for how long a player can be caught. */
  catching: GuideText;
  points: CardPoints[];
  /** Those that it shares with other games. */
  tips: GuideText[];
}

export type GameGuide = (rules: Options) => Guide;
