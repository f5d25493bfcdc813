// This game's settings and entries, from assets/play-data.js.

import { asName } from "../../shared/text";
import type { EncounterRules, Entries, FlowerRules, PlayData } from "./data";

export const GAME: PlayData = Reflect.get(globalThis, "PLAY_DATA");
export const RULES = GAME.ruleset;
export const HAS = RULES.characters;

// An item wears out in a game without a flower too.
const NO_FLOWER: FlowerRules = {
  rows: [],
  triads: [],
  touching: [],
  results: [],
  spread: 0,
  costFaces: [],
  surgeFaces: [],
  dots: RULES.itemDots,
};
export const FLOWER = RULES.flower ?? NO_FLOWER;

const NO_FIGHTS: EncounterRules = {
  dice: "",
  advances: 0,
  opening: null,
  banksSurplus: false,
  gmPays: false,
  maxParty: 0,
};
export const FIGHTS = RULES.encounters ?? NO_FIGHTS;

export type Kind = keyof Entries;

/** A saved character may have what the game has since lost, or what this edition hides. */
export function entryOf<K extends Kind>(kind: K, id: string | null | undefined): Entries[K][number] | undefined {
  return GAME.entries[kind].find((entry) => entry.id === id);
}

export function nameOf(kind: Kind, id: string): string {
  return entryOf(kind, id)?.name ?? id;
}

/** By id, name or former name, as the checker would find it. */
export function findEntry<K extends Kind>(kind: K, typed: string): Entries[K][number] | undefined {
  const word = asName(typed).replace(`${kind}/`, "");
  const all = GAME.entries[kind];
  return (
    all.find(({ id }) => asName(id) === word) ??
    all.find(({ name }) => asName(name) === word) ??
    all.find(({ aliases }) => aliases.some((alias) => asName(alias) === word))
  );
}
