// A character as the YAML that `hexwright check` and `build` accept.

import { unique } from "../../shared/lists";
import { asName, slug } from "../../shared/text";
import type { Character, DeclaredField, Hex, Milestone, Typed } from "../game/data";
import { entryOf, FLOWER, GAME, type Kind, RULES } from "../game/game";
import { t } from "../game/words";
import { filledIn, nameFor } from "../rules/character";
import { asRecord, withoutBlankValues } from "../rules/declared";
import { HEXES, KINDS } from "../rules/flower";
import type { Member } from "../rules/table";
import { isGone, isGoneChoice, isGoneFacet, isGoneHex } from "../versions/gone";
import { Gone, SET_ASIDE, setAside } from "./set-aside";
import { YAML } from "./yaml";

const LONGEST_ID = 80;

/** A name where that is unambiguous, and otherwise the id. */
function wordForEntry(kind: Kind, id: string): string {
  const name = entryOf(kind, id)?.name ?? "";
  return GAME.entries[kind].filter((entry) => asName(entry.name) === asName(name)).length === 1 ? name : id;
}

function referenceTo(kind: Kind, id: string | null | undefined) {
  if (!id) return null;
  return isGone(kind, id) ? new Gone(id) : wordForEntry(kind, id);
}

function wordFor(hex: Hex): string {
  if (hex.holds === "empty" || hex.holds === "emotion" || !hex.id) return hex.name.trim() || t("affliction");
  return wordForEntry(KINDS[hex.holds], hex.id);
}

function hexData(hex: Hex) {
  if (hex.holds === "empty") return ".";
  const data = { [hex.holds]: wordFor(hex), ...(hex.dots ? { dots: hex.dots } : {}) };
  return isGoneHex(hex) ? new Gone(data, ".") : data;
}

function flowerData(flower: Hex[]) {
  const hexes = flower.map(hexData);
  return FLOWER.rows.map((length) => hexes.splice(0, length));
}

function looseData(loose: Hex[], holds: string) {
  const held = loose.filter((hex) => hex.holds === holds);
  const gone = held.filter(isGoneHex).map(wordFor);
  return unique(held.map(wordFor)).map((word) => (gone.includes(word) ? new Gone(word) : word));
}

function withoutBlanks(data: object): Record<string, unknown> {
  const isBlank = (value: unknown) =>
    value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);
  const trimmed = Object.entries(data).map(([key, value]) => [
    key,
    typeof value === "string" && key !== "text" ? value.trim() : value,
  ]);
  return Object.fromEntries(trimmed.filter(([, value]) => !isBlank(value)));
}

function milestoneData(step: Milestone) {
  return withoutBlanks({
    ...step,
    raise: step.raise?.map((facet) => (isGoneFacet(facet) ? new Gone(facet) : facet)),
    skill: referenceTo("skills", step.skill),
    ability: referenceTo("abilities", step.ability),
    key: filledIn(step.key),
  });
}

function facetsData(facets: Character["facets"]) {
  const pairs = Object.entries(facets).map(([name, score]) => [name, isGoneFacet(name) ? new Gone(score) : score]);
  return Object.fromEntries(pairs);
}

function declaredData(values: Typed, fields: DeclaredField[]): Record<string, unknown> {
  const pairs = Object.entries(asRecord(values)).map(([key, typed = ""]) => {
    const field = fields.find((one) => one.key === key);
    if (!field) return [key, new Gone(typed)];
    return [key, Array.isArray(typed) ? typed.map((one) => valueData(one, field)) : valueData(typed, field)];
  });
  return Object.fromEntries(pairs);
}

function valueData(value: Typed, field: DeclaredField) {
  if (typeof value !== "string") return declaredData(value, field.fields);
  if (isGoneChoice(field, value)) return new Gone(value);
  const name = field.refersTo && field.options?.find(({ id }) => id === value)?.name;
  const namesakes = field.options?.filter((option) => name && asName(option.name) === asName(name));
  return namesakes?.length === 1 ? name : value;
}

function ownId(who: Character): string {
  return slug(String(who.rest.id ?? nameFor(who)));
}

/** The id that the file must state, if the character's own will not do. */
function statedId(who: Character, sheet: string): string | null {
  // Once the designer has put this sheet's file in the game, the next one is to take its place.
  const published = GAME.characters.find((one) => sheet && one.sheet === sheet);
  if (published) return published.id === ownId(who) ? null : published.id;
  const mark = sheet || "played";
  if (!ownId(who)) return `character-${mark}`;
  // A copy of one of the game's characters needs an id of its own, to lie beside them in characters/.
  const isCopy = GAME.characters.some(({ id }) => slug(id) === ownId(who));
  return isCopy ? `${ownId(who).slice(0, LONGEST_ID - mark.length - 1)}-${mark}` : null;
}

export function fileNameFor(who: Character, sheet: string): string {
  return `${statedId(who, sheet) ?? ownId(who)}.yaml`;
}

function withoutZeroes(counts: Record<string, number>) {
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
}

/** `sheet` is the id of the character's sheet, or is empty if they have none. */
export function characterYaml({ who, used, dots }: Member, sheet: string): string {
  const { rest, declared, flower, loose, ...own } = who;
  const id = statedId(who, sheet);
  const [{ flower: rows, ...data }, aside] = setAside(
    withoutBlanks({
      ...own,
      name: nameFor(who),
      class: referenceTo("classes", who.class),
      facets: facetsData(who.facets),
      specialty: referenceTo("specialties", who.specialty),
      skills: who.skills.map((one) => referenceTo("skills", one)),
      abilities: who.abilities.map((one) => referenceTo("abilities", one)),
      items: who.items.map((one) => referenceTo("items", one)),
      emotions: looseData(loose, "emotion"),
      afflictions: looseData(loose, "affliction"),
      spell_pieces: filledIn(who.spell_pieces),
      key: filledIn(who.key),
      history: who.history.map(milestoneData),
      health: who.health === RULES.health ? null : who.health,
      magic: who.magic === RULES.magic ? null : who.magic,
      assist: who.assist || null,
      ...declaredData(withoutBlankValues(declared), GAME.fields),
      ...rest,
      ...(id && { id, aliases: null }),
      ...(HEXES && { flower: flowerData(flower) }),
    }),
  );
  const fromSheet = { id: sheet, game: GAME.id || GAME.title, used: withoutZeroes(used), dots: withoutZeroes(dots) };
  const dump = (part: object, flowLevel: number) =>
    Object.keys(part).length ? YAML.dump(part, { flowLevel, lineWidth: -1, noRefs: true }) : "";
  return (
    dump(withoutBlanks(data), 1) +
    dump(withoutBlanks({ flower: rows, [SET_ASIDE]: aside }), 2) +
    dump({ from_sheet: withoutBlanks(fromSheet) }, 1)
  );
}

/** Several characters in one file, as a list. */
export function backupYaml(sheets: { id: string; member: Member }[]): string {
  const entries = sheets.map(({ id, member }) => characterYaml(member, id).trimEnd().replaceAll("\n", "\n  "));
  return entries.map((entry) => `- ${entry}\n`).join("");
}

export function download(name: string, yaml: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([yaml], { type: "application/yaml" }));
  link.download = name;
  link.click();
}
