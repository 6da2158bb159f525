/** The names that the page offers: animals, in its language. */

import { save, saved } from "./saved.js";
import { site } from "./site.js";
import { t } from "./words.js";

export const LONGEST_NAME = 24;

/** @param {string[]} taken */
function freeAnimal(taken) {
  const all = [...new Set(Object.values(site.animals))];
  const free = all.filter((animal) => !taken.some((name) => animalOf(name) === animal));
  const pool = free.length ? free : all;
  return pool[Math.floor(Math.random() * pool.length)];
}

/** The animal that a name means in any language; "Fox 2" is a fox too. @param {string} name */
export function animalOf(name) {
  const bare = name.replace(/[\s\p{Nd}]+$/u, "");
  return typeof site.animals[bare] === "string" ? site.animals[bare] : undefined;
}

/** @param {string[]} taken */
export const offeredName = (taken) => t(`animal.${freeAnimal(taken)}`);

export function myName() {
  const { name, animal = freeAnimal([]) } = saved();
  if (!saved().animal) save({ animal });
  return name || t(`animal.${animal}`);
}

/** What was typed, or nothing if none of it can be seen. @param {string} text */
export const visibleText = (text) => (/[^\s\p{C}\p{M}\p{DI}\u2800]/u.test(text) ? text.trim() : "");
