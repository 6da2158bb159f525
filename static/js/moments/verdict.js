/** The verdict of a challenge, for everybody: what was claimed, beside what was true. */

import { h, icon } from "../dom.js";
import { colorName } from "../faces.js";
import { card, claimedCard, colorCard } from "../parts/card.js";
import { pilePoint } from "../table/felt.js";
import { number, t } from "../words.js";
import { faceOf, flying, ribbon, spot } from "./pictures.js";

/**
 * What a challenge would be about. A wild draw card claims that its player holds no `color`. An
 * offer claims to be of `color`, and a liar card claims to be `face`.
 * @typedef {{kind: "bluff" | "offer" | "claim", face: string, color?: string | null}} Doubt
 */

/** @param {Table} table @returns {Doubt | undefined} */
export function doubtAt({ claim, challenge, ask, top, color }) {
  if (claim) return { kind: "claim", face: claim.face, color: claim.color };
  if (challenge) return { kind: "bluff", face: top, color: challenge.color };
  return ask === "inspect" ? { kind: "offer", face: top, color } : undefined;
}

/**
 * The real card, and the claim.
 * @param {EventOf<"challenged">} event @param {Doubt} doubt @param {boolean} dark
 */
function evidence({ face, guilty }, doubt, dark) {
  const color = String(doubt.color);
  if (doubt.kind === "bluff") {
    return [
      [
        colorCard(color, !guilty),
        t(guilty ? "verdict.had" : "verdict.had_none", { color: colorName(color) }),
      ],
      [card(doubt.face, { dark }), t("verdict.played")],
    ];
  }
  return [
    [card(String(face)), t("verdict.real")],
    [claimedCard(doubt.kind === "offer" ? color : doubt.face, doubt.color), t("verdict.claimed")],
  ];
}

/**
 * @param {EventOf<"challenged">} event @param {Doubt | undefined} doubt
 * @param {GameEvent[]} events The challenge, and all that came of it.
 * @returns {import("./queue.js").Moment}
 */
export function verdict(event, doubt, events) {
  const { guilty, seat, target, face } = event;
  const loser = guilty ? target : seat;
  let fine = 0;
  for (const one of events) if (one.type === "drew" && one.why === "penalty") fine += one.count;
  const title = t(`verdict.${face ? "lie" : "bluff"}.${guilty ? "guilty" : "innocent"}`);
  return {
    kind: "verdict",
    tune: guilty ? "guilty" : "innocent",
    ms: 2400,
    leastMs: 1300,
    hit: loser,
    coversTray: true,
    events: events.filter((one) => one.type !== "took_back"),
    picture(scene) {
      const { tray, face: size } = scene.plan;
      const [real, claimed] = (
        doubt ? evidence(event, doubt, scene.table.side === "dark") : []
      ).map(([picture, label]) => h("div.exhibit", null, picture, h("b", { dir: "auto" }, label)));
      const at = faceOf(scene, loser);
      const fineAt = { x: at.x + (at.x > tray.x + 1 ? -1 : 1) * size * 0.95, y: at.y - size * 0.2 };
      return [
        spot(
          "verdict",
          tray,
          real,
          h(
            "span.sameness",
            { "data-tone": guilty ? "bad" : "good" },
            icon(guilty ? "unequal" : "equal"),
          ),
          claimed,
        ),
        ribbon({ x: tray.x, y: tray.y - tray.radius * 0.62 }, title, guilty ? "bad" : "good"),
        flying(pilePoint(scene), at, fine, 1000, 1100),
        fine > 0 && spot("fine", fineAt, h("bdo", { dir: "ltr" }, `+${number(fine)}`)),
      ];
    },
  };
}
