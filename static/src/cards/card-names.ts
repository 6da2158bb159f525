/** Cards and colours in words. */

import type { Color } from "@/platform/protocol";
import { digits, known, t } from "@/platform/words";
import { readFace, SUITS } from "./faces";

export const colorName = (color: Color) => t(`color.${color}`);

export function kindName(kind: string) {
  const key = known(`kind.${kind}`);
  return key ? t(key) : digits(kind);
}

export function faceName(face: string) {
  const { color, kind } = readFace(face);
  if (color === "wild") return t(known(`wild.${kind}`) ?? "wild");
  const pattern = SUITS.includes(color) ? "face.suited" : "face.colored";
  return t(pattern, { color: colorName(color), kind: kindName(kind) });
}
