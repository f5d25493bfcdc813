// Characters from YAML. Whatever `hexwright check` would refuse is refused here, with the reason.
// A file that can be read, and only does not fit the game as it now is, has objections, which a player may overrule.

import { unique } from "../../shared/lists";
import { asName } from "../../shared/text";
import type { Character, DeclaredField, Hex, Milestone, Typed } from "../game/data";
import { FLOWER, findEntry, GAME, HAS, type Kind } from "../game/game";
import { listed, t } from "../game/words";
import { classSkills, newCharacter, today } from "../rules/character";
import { EMPTY_HEX, everyHex, HEXES, KINDS, type Thing } from "../rules/flower";
import { everyFault } from "../rules/legality";
import { type Member, newMember } from "../rules/table";
import { fitOf } from "../versions/belonging";
import { followedMember } from "../versions/character";
import { Follower } from "../versions/follower";
import { goneFrom, isGoneHex, isGoneKey } from "../versions/gone";
import { currentEntry, currentFacet, currentField, currentStep, keyOf } from "../versions/names";
import { withinTracks } from "../versions/table";
import { SET_ASIDE, withGonePutBack } from "./set-aside";
import { isMapping, keyed, listOf, numberOf, refuse, textOf, wordOf } from "./values";
import { YAML } from "./yaml";

export interface Imported {
  member: Member;
  /** The id of the sheet that it was exported from, or empty. */
  sheet: string;
  objections: string[];
}

const LARGEST_FILE = 2_000_000;
/** A few YAML aliases can stand for any number of values. */
const MOST_VALUES = 100_000;
const FROM_SHEET = "from_sheet";
const KEPT_AS_TYPED = [
  "id",
  "aliases",
  "text",
  "description",
  "tags",
  "image",
  "back",
  "card_art",
  "copies",
  "draft",
  "audience",
  "fields",
  "silence",
];
const THINGS = Object.keys(KINDS) as Thing[];

/** A word that the game does not have stays as it is. */
function idIn(kind: Kind, typed: unknown): string {
  const word = wordOf(typed, t(kind)) || refuse("import_wrong_form", { name: t(kind) });
  return currentEntry(kind, word)?.id ?? word;
}

function idsIn(kind: Kind, typed: unknown): string[] {
  const ids = listOf(typed).map((one) => idIn(kind, one));
  const twice = ids.find((id, at) => ids.indexOf(id) < at);
  return twice && kind !== "items" ? refuse("fault_twice", { name: findEntry(kind, twice)?.name ?? twice }) : ids;
}

function facetOf(typed: unknown): string {
  const word = wordOf(typed, t("facets"));
  return currentFacet(word) ?? word;
}

function wordsOf(typed: unknown, where: string): string[] {
  return listOf(typed).map((one) => wordOf(one, where));
}

function hexesCalled(holds: Thing, word: string): Hex[] {
  const byName = everyHex(holds).filter((hex) => asName(hex.name) === asName(word).replace(`${KINDS[holds]}/`, ""));
  const entry = currentEntry(KINDS[holds], word);
  const own = everyHex(holds).filter((hex) => hex.id === entry?.id);
  const atOwnName = own.filter((hex) => hex.name === entry?.name);
  const byFormerStep = everyHex(holds).filter((hex) => currentStep(word, hex.steps) === hex.name);
  return [byName, byFormerStep, atOwnName].find((found) => found.length) ?? own;
}

function unknownHex(holds: Thing, name: string): Hex {
  return { ...EMPTY_HEX, holds, id: name, name, ...(holds === "emotion" && { step: 1, steps: [name] }) };
}

function hexFrom(typed: unknown): Hex {
  const { dots, ...said } = keyed(
    typeof typed === "string" ? { name: typed } : typed,
    ["name", "dots", ...THINGS],
    t("flower"),
  );
  if (Object.keys(said).length !== 1) refuse("import_wrong_form", { name: t("flower") });
  const [[key, value]] = Object.entries(said);
  const word = wordOf(value, t("flower"));
  if ([".", "·", "…"].includes(word)) return EMPTY_HEX;
  const found = THINGS.filter((holds) => key === "name" || key === holds).flatMap((holds) => hexesCalled(holds, word));
  if (!found.length && key === "affliction") return { ...EMPTY_HEX, holds: key, name: word };
  if (found.length > 1) refuse("import_ambiguous", { name: word });
  const hex = {
    ...(found[0] ?? unknownHex(key === "name" ? "item" : (key as Thing), word)),
    dots: numberOf(dots ?? "0", t("dots")),
  };
  return hex.dots && hex.holds !== "item" ? refuse("fault_dots", { name: hex.name, n: 0 }) : hex;
}

function flowerFrom(typed: unknown, objections: string[]): Hex[] {
  const rows = listOf(typed).map(listOf);
  if (!rows.length) return newCharacter().flower;
  if (HEXES && String(rows.map((row) => row.length)) !== String(FLOWER.rows))
    objections.push(t("import_flower", { rows: listed(FLOWER.rows) }));
  return rows.flat().map(hexFrom);
}

function milestoneFrom(typed: unknown): Milestone {
  const step = keyed(typed, ["arc", "finale", "raise", "skill", "ability", "lesson", "key"], "history");
  return {
    arc: wordOf(step.arc, "arc"),
    finale: wordOf(step.finale, "finale"),
    raise: listOf(step.raise).map(facetOf),
    skill: step.skill ? idIn("skills", step.skill) : null,
    ability: step.ability ? idIn("abilities", step.ability) : null,
    lesson: wordOf(step.lesson, "lesson"),
    key: wordsOf(step.key, "key"),
  };
}

/** Under today's keys, where the game has the field. */
function declaredFrom(data: Record<string, unknown>, fields: DeclaredField[]): Character["declared"] {
  const pairs = Object.entries(data).map(([key, typed]) => {
    const field = isGoneKey(key) ? undefined : currentField(key, fields);
    const value = (one: unknown): Typed => {
      if (Array.isArray(one)) return one.map(value);
      return isMapping(one) ? declaredFrom(one, field?.fields ?? []) : textOf(one, key);
    };
    return [field?.key ?? key, value(typed)];
  });
  return Object.fromEntries(pairs);
}

function dataIn(text: string): unknown[] {
  const unfenced = text.replace(/^\s*```.*\n([\s\S]*)\n```\s*$/, "\n$1");
  try {
    return YAML.loadAll(unfenced, null, { schema: YAML.FAILSAFE_SCHEMA }).flatMap(listOf);
  } catch (error) {
    if (!(error instanceof YAML.YAMLException)) throw error;
    return refuse("import_not_yaml", { n: (error.mark?.line ?? 0) + 1 });
  }
}

function checkSize(data: unknown): void {
  const waiting = [data];
  for (let count = 0; waiting.length; count += 1) {
    const next = waiting.pop();
    if (count + waiting.length > MOST_VALUES) refuse("import_too_large", { n: LARGEST_FILE / 1000 });
    if (next && typeof next === "object") for (const value of Object.values(next)) waiting.push(value);
  }
}

function characterFrom(typed: Record<string, unknown>, objections: string[]): Character {
  const { loose, declared, rest, ...fresh } = newCharacter();
  const ourKeys = [...Object.keys(fresh), "emotions", "afflictions", FROM_SHEET, SET_ASIDE, ...KEPT_AS_TYPED];
  const isOurs = (key: string) =>
    ourKeys.includes(keyOf(key).replace("speciality", "specialty")) && !currentField(key, GAME.fields);
  const pairs = Object.entries(typed);
  const ours = keyed(Object.fromEntries(pairs.filter(([key]) => isOurs(key))), ourKeys, "");
  const { description, ...kept } = Object.fromEntries(
    Object.entries(ours).filter(([key]) => KEPT_AS_TYPED.includes(key)),
  );
  const facets = ours.facets ?? {};
  if (!isMapping(facets)) refuse("import_wrong_form", { name: "facets" });
  const flower = flowerFrom(ours.flower, objections);
  // A game with no flower leaves one that a designer typed as it is. The things of one that was played with are carried.
  const isInPlay = HEXES > 0 || Boolean(ours[FROM_SHEET]) || flower.some(isGoneHex);
  const who: Character = {
    name: wordOf(ours.name, "name") || refuse("import_not_a_character"),
    player: wordOf(ours.player, "player"),
    class: ours.class ? idIn("classes", ours.class) : null,
    facets: Object.fromEntries(
      Object.entries(facets).map(([name, score]) => [facetOf(name), numberOf(score, name, -Infinity)]),
    ),
    skills: idsIn("skills", ours.skills),
    specialty: ours.specialty ? idIn("specialties", ours.specialty) : null,
    abilities: idsIn("abilities", ours.abilities),
    items: idsIn("items", ours.items),
    spell_pieces: wordsOf(ours.spell_pieces, "spell_pieces"),
    key: wordsOf(ours.key, "key"),
    signature_spell: wordOf(ours.signature_spell, "signature_spell"),
    lesson: wordOf(ours.lesson, "lesson"),
    flower: isInPlay ? flower : [],
    loose: [
      ...listOf(ours.emotions).map((emotion) => hexFrom({ emotion })),
      ...listOf(ours.afflictions).map((affliction) => hexFrom({ affliction })),
    ],
    history: listOf(ours.history).map(milestoneFrom),
    health: ours.health ? numberOf(ours.health, "health") : fresh.health,
    magic: ours.magic ? numberOf(ours.magic, "magic") : fresh.magic,
    marked_keys: wordsOf(ours.marked_keys, "marked_keys"),
    assist: numberOf(ours.assist ?? "0", "assist"),
    declared: declaredFrom(Object.fromEntries(pairs.filter(([key]) => !isOurs(key))), GAME.fields),
    rest: { ...kept, text: textOf(kept.text ?? description, "text"), ...(!isInPlay && { flower: ours.flower }) },
  };
  // With no Skills stated, those in the flower are taken as the first of the character's choices.
  if (!who.skills.length && HAS.skills) {
    const known = [...classSkills(who), ...today(who).skills];
    who.skills = unique(
      who.flower.filter((hex) => hex.holds === "skill" && !known.includes(hex.id)).map((hex) => hex.id),
    );
  }
  return who;
}

function countsIn(typed: unknown): Record<string, number> {
  const counts = typed ?? {};
  if (!isMapping(counts)) refuse("import_wrong_form", { name: FROM_SHEET });
  return Object.fromEntries(Object.entries(counts).map(([key, count]) => [key, numberOf(count, key)]));
}

function importedFrom(typed: unknown): Imported {
  if (!isMapping(typed) || !Object.keys(typed).some((key) => asName(key) === "name")) refuse("import_not_a_character");
  const fromSheet = keyed(typed[FROM_SHEET] ?? {}, ["id", "game", "used", "dots"], FROM_SHEET);
  const wear = { used: countsIn(fromSheet.used), dots: countsIn(fromSheet.dots) };
  const memberFrom = (data: Record<string, unknown>, objections: string[]) =>
    followedMember({ ...newMember(0, characterFrom(data, objections)), ...wear }, new Follower());
  const objections: string[] = [];
  const member = memberFrom(typed, objections);
  const { who } = member;
  // In a file that this game's sheet wrote, a strange word is no slip: the game has lost that thing since.
  const game = wordOf(fromSheet.game, FROM_SHEET);
  const { known, unknown } = fitOf(who);
  const isFromThisGame = game && ([GAME.id, GAME.title].includes(game) || known > unknown);
  const strange = goneFrom(who).map(({ name, what, isField }) =>
    isField ? t("import_unknown_key", { name: keyOf(name) }) : t("import_not_among", { name, what }),
  );
  const fitted = (one: Member) => (isFromThisGame ? withinTracks(one, new Follower()) : one);
  objections.push(...(isFromThisGame ? [] : unique(strange)), ...everyFault(fitted(member).who));
  const sheet = wordOf(fromSheet.id, FROM_SHEET);
  return {
    member: fitted(memberFrom(withGonePutBack(typed), [])),
    sheet: /^[a-z\d]+$/.test(sheet) ? sheet : "",
    objections,
  };
}

/** One character, or all those of a backup. Throws a Refusal. */
export function charactersFrom(text: string): Imported[] {
  const all = dataIn(text);
  checkSize(all);
  if (all.length > 1 && !all.every((one) => isMapping(one) && one[FROM_SHEET])) refuse("import_many");
  return all.length ? all.map(importedFrom) : refuse("import_not_a_character");
}

/** Throws a Refusal. */
export async function charactersIn(file: File): Promise<Imported[]> {
  if (file.size > LARGEST_FILE) refuse("import_too_large", { n: LARGEST_FILE / 1000 });
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    refuse("import_not_text");
  }
  return charactersFrom(text);
}
