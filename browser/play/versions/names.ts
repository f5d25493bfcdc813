// Finds what a saved word means in today's game.

import { asName, capitalised, slug } from "../../shared/text";
import type { DeclaredField, Entries } from "../game/data";
import { entryOf, findEntry, GAME, type Kind, RULES } from "../game/game";

const LONGEST_SMALL_WORD = 3;

/** The one that has this id, or a name or former name that the id was made from. */
export function successorIn<T extends { id: string; name: string; aliases: string[] }>(all: T[], word: string) {
  const wanted = slug(word);
  if (!wanted) return undefined;
  return (
    all.find(({ id }) => id === word) ??
    all.find(({ name }) => slug(name) === wanted) ??
    all.find(({ aliases }) => aliases.some((alias) => slug(alias) === wanted)) ??
    all.find(({ id }) => slug(id) === wanted)
  );
}

export function currentEntry<K extends Kind>(kind: K, word: string): Entries[K][number] | undefined {
  return entryOf(kind, word) ?? findEntry(kind, word) ?? successorIn<Entries[K][number]>(GAME.entries[kind], word);
}

/** The one of `choices` that is called this, or was. */
function currentWord(word: string, choices: string[], renamed: Record<string, string>): string | undefined {
  const among = (name: string) => choices.find((choice) => asName(choice) === asName(name));
  const rename = Object.entries(renamed).find(([former]) => asName(former) === asName(word));
  return among(word) ?? (rename && among(rename[1]));
}

export function currentFacet(name: string): string | undefined {
  return currentWord(name, RULES.facets.names, GAME.renamed.facets);
}

export function currentGoal(name: string): string | undefined {
  return currentWord(name, Object.keys(GAME.names), GAME.renamed.goals);
}

export function currentStep(name: string, steps: string[]): string | undefined {
  return currentWord(name, steps, GAME.renamed.steps);
}

/** As `key_of` in builder/model/names.py. */
export function keyOf(word: string): string {
  return asName(word.replace(/[_-]/g, " ")).replaceAll(" ", "_");
}

export function currentField(word: string, fields: DeclaredField[]): DeclaredField | undefined {
  const wanted = keyOf(word);
  return (
    fields.find(({ key }) => key === word) ??
    fields.find(({ key, label }) => keyOf(key) === wanted || keyOf(label) === wanted) ??
    fields.find(({ formerKeys }) => formerKeys.some((key) => keyOf(key) === wanted))
  );
}

/** The likeliest name for a thing of which a save has only the id: "Name the Dead" for "name-the-dead". */
export function nameFromId(id: string): string {
  if (id !== slug(id)) return id;
  const words = id.split("-").map((word) => (word.length > LONGEST_SMALL_WORD ? capitalised(word) : word));
  return capitalised(words.join(" "));
}

export function labelFromKey(key: string): string {
  return capitalised(key.replaceAll("_", " "));
}
