/** What takes the hand's place for those who hold none: a note, the way in, the TV's scoreboard. */

import { h, icon } from "../dom.js";
import { avatar } from "../parts/avatar.js";
import { qrCode } from "../parts/invite.js";
import { valueName } from "../parts/rules.js";
import { isLowBest, isToPoints, sittingOut, winsHeading, winsOf } from "../standings.js";
import { number, roomCode, t, words } from "../words.js";
import { placed } from "./boxes.js";
import { LETTER, nameIn } from "./names.js";

/**
 * @typedef {import("../visit.js").Visit} Visit
 * @typedef {import("./layout.js").Layout} Layout
 */

/** @param {Room} room */
const joinCorner = ({ code }) =>
  h(
    "div.join-corner",
    null,
    qrCode(code),
    h("p", null, h("small", null, t("table.scan")), roomCode(code)),
  );

/** @param {Visit} visit @param {Layout} layout */
export function onlooker({ player, room, me }, { panel, font }) {
  const next = isToPoints(room) && room.rules.scoring === "elimination" ? "match" : "deal";
  const note =
    me.seat === null
      ? t(player?.eliminated ? "table.eliminated" : `table.next_${next}`)
      : [
          h("b.cartouche", null, t("table.out")),
          t("table.out.why", { count: Number(room.rules.mercy) }),
        ];
  return h(
    "div.onlooker.box",
    { "data-fit": true, style: placed(panel, { font }) },
    player?.watch ? joinCorner(room) : note,
  );
}

/** A race to the target, or else the games that each has won. @param {Visit} visit @param {Table} table @param {Layout} layout */
export function scoreboard(visit, table, { panel }) {
  const { room } = visit;
  const rows = [
    ...table.seats.map(({ score }, seat) => ({
      id: room.seats[seat],
      name: room.names[seat],
      avatar: room.avatars[seat],
      total: isToPoints(room) ? score : (winsOf(visit, room.seats[seat]) ?? 0),
    })),
    ...sittingOut(room).map((one) => ({ ...one, total: Number(one.total) })),
  ];
  const goal = Number(room.rules.target) || Math.max(1, ...rows.map(({ total }) => total));
  const sign = isLowBest(room) ? 1 : -1;
  const order = rows.sort((a, b) => sign * (a.total - b.total));
  const font = Math.min(panel.w / 11.5, panel.h / (2.45 * order.length + 8.2));
  // In ems, without the face and the gaps.
  const rowWidth = panel.w / font - 5.3;
  const title = isToPoints(room) ? valueName("target", room.rules.target) : winsHeading(room);
  return h(
    "aside.scoreboard.box",
    { style: placed(panel, { font }) },
    h(
      "div.paper",
      null,
      h("h2", null, title, icon("flag")),
      h(
        "ol",
        null,
        order.map(({ id, name, avatar: face, total }) =>
          h(
            "li",
            {
              key: id,
              "data-leads": total === order[0].total,
              style: { share: Math.min(1, total / goal) },
            },
            avatar(face),
            nameIn(name, rowWidth - LETTER * String(total).length),
            h("b", null, number(total)),
            h("i"),
          ),
        ),
      ),
    ),
    joinCorner(room),
  );
}

/** On a wide tray, opposite the draw pile. @param {import("./felt.js").Scene} scene */
export function turnSign({ table: { turn }, names, plan: { tray } }) {
  if (turn === null || tray.stretch < tray.radius * 0.55) return null;
  const w = tray.stretch - tray.radius * 0.08;
  const box = { x: tray.x + tray.radius * 0.76, y: tray.y - w * 0.36, w, h: w * 0.72 };
  return h(
    "p.turn-sign.box",
    { "aria-hidden": true, "data-fit": true, style: placed(box) },
    h("span", null, words("wait.turn", { name: nameIn(names[turn], 3.3) })),
  );
}
