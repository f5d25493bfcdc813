// What is wrong with a character, as builder/load/legality/ finds it. A test holds the two together.

import { present, unique } from "../../shared/lists";
import { asName } from "../../shared/text";
import type { Character, DeclaredField, Milestone, Typed } from "../game/data";
import { entryOf, FLOWER, GAME, HAS, nameOf, RULES } from "../game/game";
import { called, listed, t } from "../game/words";
import { isGone, isGoneChoice, isGoneHex } from "../versions/gone";
import { assistPool, classSkills, filledIn, freeSkills, pointsLeft, startingScore, today } from "./character";
import { asRecord, isBlank, isValidFor, textOf } from "./declared";

const LONGEST_LIST = 200;

/** The label of the step of creation that it belongs to. */
export type Part =
  | "name"
  | "class"
  | "facets"
  | "skills"
  | "abilities"
  | "specialty"
  | "spell_pieces"
  | "key"
  | "flower"
  | "history"
  | "state";

function tooMany(count: number, most: number, label: string): string | false {
  return most > 0 && count > most && t("fault_too_many", { what: t(label), n: count, most });
}

function repeats(words: string[]): string[] {
  const twice = words.filter((word, at) => words.findIndex((other) => asName(other) === asName(word)) < at);
  return unique(twice).map((name) => t("fault_twice", { name }));
}

function facetFaults(who: Character): string[] {
  const { names, min, max, points } = RULES.facets;
  return present([
    ...names.map((facet) => startingScore(who, facet) < min && t("fault_facet_low", { name: called(facet), n: min })),
    ...names.map(
      (facet) => max && startingScore(who, facet) > max && t("fault_facet_high", { name: called(facet), n: max }),
    ),
    pointsLeft(who) < 0 && t("fault_points", { n: points - pointsLeft(who), most: points }),
  ]);
}

export function skillRoom(who: Character): number {
  return Math.max(0, HAS.skills - classSkills(who).length);
}

function skillFaults(who: Character): string[] {
  const n = freeSkills(who).filter((id) => !isGone("skills", id)).length;
  const most = skillRoom(who);
  return present([HAS.skills && n > most && t("fault_too_many", { what: t("skills"), n, most })]);
}

export function whyNotOffered(id: string | null | undefined, who: Character, season: number): string | false {
  const ability = entryOf("abilities", id);
  if (!ability) return false;
  if (who.class && ability.classes.length && !ability.classes.includes(who.class)) {
    const names = listed(
      ability.classes.map((one) => nameOf("classes", one)),
      "or",
    );
    return t("fault_other_class", { name: ability.name, names });
  }
  return ability.season > season && t("fault_season", { name: ability.name, n: ability.season });
}

export function whyNotAPiece(piece: string, who: Character): string | false {
  const own = entryOf("classes", who.class);
  if (!HAS.spell_pieces || !own?.spellPieces.length) return false;
  return !own.spellPieces.map(asName).includes(asName(piece)) && t("fault_piece", { name: piece, owner: own.name });
}

function flowerFaults(who: Character): string[] {
  const known = today(who).skills;
  const isJudged = HAS.skills > 0 && (!who.class || entryOf("classes", who.class));
  const strange = who.flower.filter((hex) => hex.holds === "skill" && !isGoneHex(hex) && !known.includes(hex.id));
  return present([
    ...who.flower.map((hex) => hex.dots > FLOWER.dots && t("fault_dots", { name: hex.name, n: FLOWER.dots })),
    ...(isJudged ? unique(strange.map((hex) => t("fault_skill", { name: hex.name }))) : []),
  ]);
}

function stateFaults(who: Character): string[] {
  const tracks = [
    ["health", who.health, RULES.health],
    ["magic", who.magic, RULES.magic],
    ["assist_pool", who.assist, assistPool(who)?.track ?? RULES.assistTrack],
  ] as const;
  const key = today(who).key.map(asName);
  return present([
    ...tracks.map(([label, value, most]) => tooMany(value, most, label)),
    ...who.marked_keys.map((name) => HAS.key && !key.includes(asName(name)) && t("fault_mark", { name })),
  ]);
}

/** The arcs since the last finale, among the first `steps` of a history. */
export function seasonSoFar(who: Character, steps = who.history.length): Milestone[] {
  const earlier = who.history.slice(0, steps);
  return earlier.slice(earlier.findLastIndex((step) => step.finale) + 1);
}

function arcFaults(who: Character, at: number): (string | false)[] {
  const [step, before] = [who.history[at], today(who, at)];
  const raised = step.raise ?? [];
  if (step.ability) return [t("fault_arc_gains")];
  if (!RULES.growsByArc) return [Boolean(raised.length || step.skill) && t("fault_only_abilities")];
  const { max } = RULES.facets;
  return [
    (raised.length > 2 || unique(raised).length < raised.length) && t("fault_raise"),
    raised.length > 0 && seasonSoFar(who, at).some((one) => one.raise?.length) && t("fault_spotlight"),
    ...raised.map(
      (facet) => before.facets[facet] === max && t("fault_facet_high", { name: called(facet), n: max ?? 0 }),
    ),
    before.skills.includes(step.skill ?? "") && t("fault_twice", { name: nameOf("skills", step.skill ?? "") }),
  ];
}

function finaleFaults(who: Character, at: number): (string | false)[] {
  const [step, before] = [who.history[at], today(who, at)];
  return [
    Boolean(step.raise?.length || step.skill) && t("fault_finale_gains"),
    RULES.growsByArc && !seasonSoFar(who, at).length && t("fault_no_arc"),
    before.abilities.includes(step.ability ?? "") &&
      t("fault_twice", { name: nameOf("abilities", step.ability ?? "") }),
    whyNotOffered(step.ability, who, before.season + 1),
  ];
}

export function stepFaults(who: Character, at: number): string[] {
  const step = who.history[at];
  if (Boolean(step.arc) === Boolean(step.finale)) return [t("fault_step")];
  const key = filledIn(step.key);
  return present([
    ...(step.finale ? finaleFaults : arcFaults)(who, at),
    tooMany(key.length, HAS.key, "key"),
    ...repeats(key),
  ]);
}

/** Of the declared fields. */
function valueFaults(values: Typed | undefined, fields: DeclaredField[]): string[] {
  return fields.flatMap((field) => {
    const stated = [asRecord(values)[field.key] ?? []].flat().filter((one) => !isBlank(one));
    const kept = stated.filter((one) => !isGoneChoice(field, textOf(one)));
    const faultsIn = (value: Typed) => {
      if (typeof value !== "string") return valueFaults(value, field.fields);
      return isValidFor(field, value) ? [] : [t("import_bad_value", { name: field.label, value })];
    };
    return present([
      field.required && !kept.length && t("fault_required", { name: field.label }),
      kept.length > LONGEST_LIST && t("fault_too_many", { what: field.label, n: kept.length, most: LONGEST_LIST }),
      ...kept.flatMap(faultsIn),
    ]);
  });
}

/** What is left blank is no fault, unless the game requires it. Nor is what the game has lost. */
export function faultsOf(who: Character): Partial<Record<Part, string[]>> {
  const [pieces, key] = [filledIn(who.spell_pieces), filledIn(who.key)];
  return {
    name: valueFaults(who.declared, GAME.fields),
    facets: facetFaults(who),
    skills: skillFaults(who),
    abilities: present([
      tooMany(who.abilities.filter((id) => !isGone("abilities", id)).length, HAS.abilities, "abilities"),
      ...who.abilities.map((id) => whyNotOffered(id, who, 1)),
    ]),
    spell_pieces: present([
      tooMany(pieces.length, HAS.spell_pieces, "spell_pieces"),
      ...pieces.map((piece) => whyNotAPiece(piece, who)),
      ...repeats(pieces),
    ]),
    key: present([
      tooMany(key.length, HAS.key, "key"),
      ...repeats(key),
      HAS.signature_spell && who.signature_spell.trim().split(/\s+/).length > 2 && t("fault_signature"),
    ]),
    flower: flowerFaults(who),
    history: RULES.hasSeasons ? who.history.flatMap((_, at) => stepFaults(who, at)) : [],
    state: stateFaults(who),
  };
}

export function everyFault(who: Character): string[] {
  return Object.values(faultsOf(who)).flat();
}
