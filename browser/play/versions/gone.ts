// What a character has, and the game no longer does. It stays in its place, with its name where its id was.

import { present } from "../../shared/lists";
import { slug } from "../../shared/text";
import type { Character, DeclaredField, Hex, Typed } from "../game/data";
import { entryOf, GAME, type Kind, nameOf, RULES } from "../game/game";
import { t } from "../game/words";
import { asRecord, isBlank, optionFor } from "../rules/declared";
import { EMPTY_HEX, KINDS } from "../rules/flower";
import { labelFromKey } from "./names";

const GONE_FIELD = " (gone)";

/** The key for a value that no field can hold. It cannot clash with a field's, even one of the same label. */
export function goneKey(label: string): string {
  return label + GONE_FIELD;
}

export function isGoneKey(key: string): boolean {
  return key.endsWith(GONE_FIELD);
}

export function labelOfKey(key: string): string {
  return isGoneKey(key) ? key.slice(0, -GONE_FIELD.length) : labelFromKey(key);
}

/** The kind and id of each entry that a character has, outside the declared fields. */
export function referencesOf(who: Character): [Kind, string][] {
  const of = (kind: Kind, ids: (string | null | undefined)[]) => present(ids).map((id): [Kind, string] => [kind, id]);
  return [
    ...of("classes", [who.class]),
    ...of("specialties", [who.specialty]),
    ...of("skills", [...who.skills, ...who.history.map(({ skill }) => skill)]),
    ...of("abilities", [...who.abilities, ...who.history.map(({ ability }) => ability)]),
    ...of("items", who.items),
    ...[...who.flower, ...who.loose].flatMap(({ holds, id }) => (holds === "empty" ? [] : of(KINDS[holds], [id]))),
  ];
}

function chosenIn(values: Typed | undefined, fields: DeclaredField[]): [string, string][] {
  return fields.flatMap((field) =>
    [asRecord(values)[field.key] ?? []]
      .flat()
      .flatMap((one): [string, string][] =>
        typeof one === "string" ? [[field.type, one]] : chosenIn(one, field.fields),
      ),
  );
}

let ofReadyMade: Set<string> | undefined;

/** A ready-made character may name a thing that this edition hides. The game still has it. */
export function isOnlyHidden(kind: string, word: string): boolean {
  ofReadyMade ??= new Set(
    GAME.characters
      .flatMap(({ who }) => [...referencesOf(who), ...chosenIn(who.declared, GAME.fields)])
      .map(([one, id]) => `${one}/${slug(id)}`),
  );
  return ofReadyMade.has(`${kind}/${slug(word)}`);
}

export function isGone(kind: Kind, id: string | null | undefined): boolean {
  return Boolean(id) && !entryOf(kind, id) && !isOnlyHidden(kind, id ?? "");
}

export function isGoneHex(hex: Hex): boolean {
  return hex.holds !== "empty" && isGone(KINDS[hex.holds], hex.id);
}

export function isGoneFacet(name: string): boolean {
  return !RULES.facets.names.includes(name);
}

export function isGoneChoice(field: DeclaredField, value: string): boolean {
  return Boolean(field.options && value.trim()) && !optionFor(field, value) && !isOnlyHidden(field.type, value);
}

export function markedAsGone(name: string): string {
  return t("gone_marked", { name });
}

/** An entry's name, and a mark if it is gone. */
export function shownName(kind: Kind, id: string): string {
  return isGone(kind, id) ? markedAsGone(id) : nameOf(kind, id);
}

/** `what` is its kind or its field. `drop` takes it off the sheet, and is given that same character to change. */
export interface GoneThing {
  name: string;
  what: string;
  value?: string;
  isField?: boolean;
  drop: (who: Character) => void;
}

export function goneFrom(who: Character): GoneThing[] {
  const things: GoneThing[] = [];
  const add = (kind: Kind, id: string | null | undefined, drop: GoneThing["drop"]) =>
    id && isGone(kind, id) && things.push({ name: id, what: t(kind), drop });
  const addHex = (hex: Hex, drop: GoneThing["drop"]) =>
    hex.holds !== "empty" && isGoneHex(hex) && things.push({ name: hex.name, what: t(KINDS[hex.holds]), drop });

  add("classes", who.class, (next) => Object.assign(next, { class: null }));
  for (const [name, score] of Object.entries(who.facets).filter(([facet]) => isGoneFacet(facet)))
    things.push({ name, what: t("facets"), value: String(score), drop: (next) => delete next.facets[name] });
  add("specialties", who.specialty, (next) => Object.assign(next, { specialty: null }));
  for (const kind of ["skills", "abilities", "items"] as const)
    for (const [at, id] of who[kind].entries()) add(kind, id, (next) => next[kind].splice(at, 1));
  for (const [at, hex] of who.flower.entries()) addHex(hex, (next) => next.flower.splice(at, 1, EMPTY_HEX));
  for (const [at, hex] of who.loose.entries()) addHex(hex, (next) => next.loose.splice(at, 1));
  for (const [at, step] of who.history.entries()) {
    add("skills", step.skill, (next) => Object.assign(next.history[at], { skill: null }));
    add("abilities", step.ability, (next) => Object.assign(next.history[at], { ability: null }));
    for (const [place, name] of (step.raise ?? []).entries()) {
      const drop = (next: Character) => next.history[at].raise?.splice(place, 1);
      if (isGoneFacet(name)) things.push({ name, what: t("facets"), value: "+1", drop });
    }
  }
  return [...things, ...goneValues(who, GAME.fields, (one) => one.declared, "")];
}

/** `recordIn` finds the record that has these fields. `holder` is its label. */
function goneValues(
  who: Character,
  fields: DeclaredField[],
  recordIn: (who: Character) => Record<string, Typed | undefined>,
  holder: string,
): GoneThing[] {
  return Object.entries(recordIn(who)).flatMap(([key, typed = ""]): GoneThing[] => {
    const field = fields.find((one) => one.key === key);
    if (isBlank(typed)) return [];
    if (!field) {
      const drop = (next: Character) => delete recordIn(next)[key];
      return [{ name: labelOfKey(key), what: holder, value: inWords(typed), isField: true, drop }];
    }
    return [typed].flat().flatMap((value, at) => {
      const valuesIn = (one: Character) => [recordIn(one)[key]].flat();
      if (typeof value !== "string")
        return goneValues(who, field.fields, (one) => asRecord(valuesIn(one)[at]), field.label);
      const drop = (next: Character) => {
        recordIn(next)[key] = field.list ? present(valuesIn(next).toSpliced(at, 1)) : "";
      };
      return isGoneChoice(field, value) ? [{ name: value, what: field.label, drop }] : [];
    });
  });
}

function inWords(typed: Typed): string {
  if (typeof typed === "string") return typed;
  if (Array.isArray(typed)) return present(typed.map(inWords)).join("; ");
  const stated = Object.entries(typed).filter(([, value]) => !isBlank(value));
  return stated.map(([key, value]) => `${labelOfKey(key)}: ${inWords(value)}`).join(", ");
}
