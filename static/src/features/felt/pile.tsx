/** The draw pile. */

import { card, cardBack } from "@/cards/card";
import { faceName } from "@/cards/card-names";
import { h } from "@/platform/dom";
import type { Table } from "@/platform/protocol";
import { number, t } from "@/platform/words";
import { placed } from "@/ui/boxes";
import type { Scene } from "./scene";
import { pilePlace } from "./seating";

export function pileOfCards({ pile, pile_back, side }: Table) {
  const label = [
    t("pile.draw", { count: pile }),
    pile_back && t("pile.back", { face: faceName(pile_back) }),
  ];
  return (
    <span
      class="pile"
      role="img"
      aria-label={label.filter(Boolean).join(t("comma"))}
      data-empty={!pile}
    >
      {pile_back ? card(pile_back, { dark: side === "light" }) : cardBack()}
      <span class="count">{number(pile)}</span>
    </span>
  );
}

/** The draw pile where nobody draws from it by hand. */
export const lyingPile = ({ table, plan }: Scene) => (
  <div class="draw-pile lying box" style={placed(pilePlace(plan, false))}>
    {pileOfCards(table)}
  </div>
);
