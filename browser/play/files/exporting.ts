// A character as the YAML that `hexwright check` and `build` accept.

import { asName, slug } from "../../shared/text";
import type { Character, Hex, Milestone } from "../game/data";
import { entryOf, FLOWER, GAME, type Kind, RULES } from "../game/game";
import { t } from "../game/words";
import { filledIn, nameFor } from "../rules/character";
import { asRecord, withoutBlankValues } from "../rules/declared";
import { HEXES, KINDS } from "../rules/flower";
import { YAML } from "./yaml";

/** A name where that is unambiguous, and otherwise the id. */
function referenceTo(kind: Kind, id: string | null | undefined) {
  const name = entryOf(kind, id)?.name ?? "";
  return GAME.entries[kind].filter((entry) => asName(entry.name) === asName(name)).length === 1 ? name : id;
}

function wordFor(hex: Hex) {
  if (hex.holds === "empty" || hex.holds === "emotion" || !hex.id) return hex.name.trim() || t("affliction");
  return referenceTo(KINDS[hex.holds], hex.id);
}

function hexData(hex: Hex) {
  return hex.holds === "empty" ? "." : { [hex.holds]: wordFor(hex), ...(hex.dots ? { dots: hex.dots } : {}) };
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
  return withoutBlanks({ ...step, key: filledIn(step.key) });
}

function idOf(who: Character): string {
  return slug(String(who.rest.id ?? nameFor(who)));
}

/** A copy of one of the game's characters needs an id of its own, to lie beside them in characters/. */
function asACopy(who: Character, sheet: string) {
  return GAME.characters.some(({ id }) => slug(id) === idOf(who)) ? { id: `${idOf(who)}-${sheet}`, aliases: null } : {};
}

export function fileNameFor(who: Character, sheet: string): string {
  return `${asACopy(who, sheet).id ?? (idOf(who) || "character")}.yaml`;
}

export function characterYaml(who: Character, sheet: string): string {
  const { rest, declared, flower, loose, ...own } = who;
  const looseWords = (holds: string) => [...new Set(loose.filter((hex) => hex.holds === holds).map(wordFor))];
  const data = withoutBlanks({
    ...own,
    name: nameFor(who),
    class: referenceTo("classes", who.class),
    specialty: referenceTo("specialties", who.specialty),
    skills: who.skills.map((id) => referenceTo("skills", id)),
    abilities: who.abilities.map((id) => referenceTo("abilities", id)),
    items: who.items.map((id) => referenceTo("items", id)),
    emotions: looseWords("emotion"),
    afflictions: looseWords("affliction"),
    spell_pieces: filledIn(who.spell_pieces),
    key: filledIn(who.key),
    history: who.history.map(milestoneData),
    health: who.health === RULES.health ? null : who.health,
    magic: who.magic === RULES.magic ? null : who.magic,
    assist: who.assist || null,
    ...asRecord(withoutBlankValues(declared)),
    ...rest,
    ...asACopy(who, sheet),
  });
  const hexes = flower.map(hexData);
  const rows = FLOWER.rows.map((length) => hexes.splice(0, length));
  // Hexes that a smaller flower has no room for are kept, for `check` to point at.
  if (hexes.length) rows.push(hexes);
  const flowerYaml = HEXES ? YAML.dump({ flower: rows }, { flowLevel: 2 }) : "";
  return YAML.dump(data, { flowLevel: 1, lineWidth: -1, noRefs: true }) + flowerYaml;
}
