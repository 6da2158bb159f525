/** The face and the name that a person goes by. Until a name is typed, it is the face's animal. */

import { catalog } from "./api.js";
import { save, saved } from "./saved.js";
import { t } from "./words.js";

export const LONGEST_NAME = 24;

const FACES = catalog.avatars;

/** @param {string} face */
export const animalName = (face) => t(`animal.${face}`);

/** By chance. With none free, any. @param {string[]} taken */
function freeFace(taken) {
  const free = FACES.filter((face) => !taken.includes(face));
  const pool = free.length ? free : FACES;
  return pool[Math.floor(Math.random() * pool.length)];
}

/** A bot, or one more person on this phone. @param {string[]} taken */
export function newcomer(taken) {
  const face = freeFace(taken);
  return { name: animalName(face), avatar: taken.includes(face) ? undefined : face };
}

/**
 * Who this browser joins as. Where its face is taken, it borrows the next free one.
 * @param {string[]} [taken]
 */
export function myself(taken = []) {
  const { name, animal } = saved();
  const own = FACES.find((face) => face === animal) ?? freeFace([]);
  if (own !== animal) save({ animal: own });
  const avatar = [...FACES.slice(FACES.indexOf(own)), ...FACES].find((one) => !taken.includes(one));
  return { name: name || animalName(avatar ?? own), avatar };
}

/** What was typed, or nothing if none of it can be seen. @param {string} text */
export const visibleText = (text) => (/[^\s\p{C}\p{M}\p{DI}\u2800]/u.test(text) ? text.trim() : "");
