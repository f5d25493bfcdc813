// Whether a character was made for this game, as far as can be told from what they have.

import type { Character } from "../game/data";
import { GAME } from "../game/game";
import { isBlank } from "../rules/declared";
import { referencesOf } from "./gone";
import { currentEntry, currentFacet, currentField } from "./names";

/** Fewer things than this could all have been taken out of one game. */
const ENOUGH_TO_JUDGE = 3;

/** How many of the character's entries and fields this game has, and how many it lacks. */
export function fitOf(who: Character): { known: number; unknown: number } {
  const entries = new Map(referencesOf(who).map(([kind, id]) => [`${kind}/${id}`, currentEntry(kind, id)]));
  const keys = Object.keys(who.declared).filter((key) => !isBlank(who.declared[key]));
  const found = [...entries.values(), ...keys.map((key) => currentField(key, GAME.fields))];
  const known = found.filter(Boolean).length;
  // Many games have the same Facets, so these count only against.
  const strangeFacets = Object.keys(who.facets).filter((name) => !currentFacet(name));
  return { known, unknown: found.length - known + strangeFacets.length };
}

export function isOfAnotherGame(who: Character): boolean {
  const { known, unknown } = fitOf(who);
  return unknown >= ENOUGH_TO_JUDGE && unknown > 2 * known;
}

export function couldBeOfThisGame(who: Character): boolean {
  const { known, unknown } = fitOf(who);
  return known >= unknown;
}
