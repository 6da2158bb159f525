/** The face and the name that a person goes by. Until a name is typed, it is the face's animal. */

import type { Face } from "@/platform/protocol";
import { save, saved } from "@/platform/saved";
import { catalog } from "@/platform/site";
import { t } from "@/platform/words";

export const LONGEST_NAME = 24;

const FACES = catalog.avatars;

export const animalName = (face: Face) => t(`animal.${face}`);

/** By chance. With none free, any. */
function freeFace(taken: readonly string[]) {
  const free = FACES.filter((face) => !taken.includes(face));
  const pool = free.length ? free : FACES;
  return pool[Math.floor(Math.random() * pool.length)];
}

/** A bot, or one more person on this phone. */
export function newcomer(taken: readonly string[]) {
  const face = freeFace(taken);
  return { name: animalName(face), avatar: taken.includes(face) ? undefined : face };
}

/** Who this browser joins as. Where its face is taken, it borrows the next free one. */
export function myself(taken: readonly string[] = []) {
  const { name, animal } = saved();
  const own = FACES.find((face) => face === animal) ?? freeFace([]);
  if (own !== animal) save({ animal: own });
  const avatar = [...FACES.slice(FACES.indexOf(own)), ...FACES].find((one) => !taken.includes(one));
  return { name: name || animalName(avatar ?? own), avatar };
}

/** What was typed, or nothing if none of it can be seen. */
export const visibleText = (text: string) =>
  /[^\s\p{C}\p{M}\p{DI}\u2800]/u.test(text) ? text.trim() : "";
