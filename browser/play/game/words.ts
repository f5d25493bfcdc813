import { wordsFrom } from "../../shared/words";
import { GAME } from "./game";

export const WORDS = wordsFrom(GAME.terms);
export const { t, listed } = WORDS;

/** The label of a Facet or a Goal. */
export function called(name: string): string {
  return Object.hasOwn(GAME.names, name) ? GAME.names[name] : name;
}
