// A character, and what follows from one, as in Harmony's rules/advancement.py.

import { present, sum, unique } from "../../shared/lists";
import { asName } from "../../shared/text";
import type { Character, Hex, Power } from "../game/data";
import { entryOf, GAME, RULES } from "../game/game";
import { t } from "../game/words";
import { fitted, KINDS } from "./flower";

export function newCharacter(): Character {
  return {
    name: "",
    player: "",
    class: null,
    facets: {},
    skills: [],
    specialty: null,
    abilities: [],
    items: [],
    spell_pieces: [],
    key: [],
    signature_spell: "",
    lesson: "",
    flower: fitted([]),
    loose: [],
    history: [],
    health: RULES.health,
    magic: RULES.magic,
    marked_keys: [],
    assist: 0,
    declared: {},
    rest: {},
  };
}

export function nameFor(who: Character): string {
  return who.name.trim() || t("unnamed");
}

export function filledIn(words: readonly string[] = []): string[] {
  return present(words.map((word) => word.trim()));
}

export function startingScore(who: Character, facet: string): number {
  return who.facets[facet] ?? RULES.facets.start;
}

export function pointsLeft(who: Character): number {
  const { names, start, points } = RULES.facets;
  return points - sum(names.map((facet) => startingScore(who, facet) - start));
}

export function classSkills(who: Character): string[] {
  return entryOf("classes", who.class)?.skills ?? [];
}

export function freeSkills(who: Character): string[] {
  return who.skills.filter((id) => !classSkills(who).includes(id));
}

/** The character after the first `steps` of their history; by default, all of it. */
export function today(who: Character, steps?: number) {
  const history = who.history.slice(0, steps);
  const raised = history.flatMap((step) => step.raise ?? []);
  const score = (facet: string) => startingScore(who, facet) + raised.filter((one) => one === facet).length;
  return {
    season: 1 + history.filter((step) => step.finale).length,
    facets: Object.fromEntries(RULES.facets.names.map((facet) => [facet, score(facet)])),
    skills: unique([...classSkills(who), ...who.skills, ...present(history.map((step) => step.skill))]),
    abilities: [...who.abilities, ...present(history.map((step) => step.ability))],
    lesson: history.findLast((step) => step.lesson)?.lesson ?? who.lesson,
    key: filledIn(history.findLast((step) => filledIn(step.key).length)?.key ?? who.key),
  };
}

export function abilitiesOffered(who: Character, season: number) {
  const isOwn = (classes: string[]) => !classes.length || classes.includes(who.class ?? "");
  return GAME.entries.abilities.filter((one) => one.season <= season && isOwn(one.classes));
}

export function assistPool(who: Character) {
  return entryOf("classes", who.class)?.assist ?? null;
}

export function isMarked(who: Character, word: string): boolean {
  return who.marked_keys.some((marked) => asName(marked) === asName(word));
}

export function stands(who: Character): boolean {
  return (!RULES.health || who.health > 0) && (!RULES.magic || who.magic > 0);
}

export function powerIn({ holds, id }: Hex): Power | undefined {
  return holds === "empty" || holds === "skill" ? undefined : entryOf(KINDS[holds], id);
}

/** A second of the same thing adds nothing. */
export function powersOf(who: Character): Power[] {
  const carried = [...who.flower, ...who.loose].map(powerIn);
  return unique(
    present([
      ...today(who).abilities.map((id) => entryOf("abilities", id)),
      entryOf("specialties", who.specialty),
      ...(assistPool(who)?.abilities ?? []),
      ...who.items.map((id) => entryOf("items", id)),
      ...carried,
    ]),
  );
}
