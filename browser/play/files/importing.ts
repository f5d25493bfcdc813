// A character from YAML. Whatever `hexwright check` would refuse is refused here, with the reason.

import { unique } from "../../shared/lists";
import { asName } from "../../shared/text";
import type { Character, DeclaredField, Hex, Milestone, Typed } from "../game/data";
import { FLOWER, findEntry, GAME, HAS, type Kind, RULES } from "../game/game";
import { listed, t } from "../game/words";
import { classSkills, newCharacter, today } from "../rules/character";
import { isValidFor } from "../rules/declared";
import { EMPTY_HEX, everyHex, HEXES, KINDS, type Thing } from "../rules/flower";
import { everyFault } from "../rules/legality";
import { isMapping, keyed, listOf, numberOf, Refusal, refuse, textOf, wordOf } from "./values";
import { YAML } from "./yaml";

const LARGEST_FILE = 200_000;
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

function idIn(kind: Kind, typed: unknown): string {
  const word = wordOf(typed, t(kind));
  return findEntry(kind, word)?.id ?? refuse("import_not_among", { name: word, what: t(kind) });
}

function idsIn(kind: Kind, typed: unknown): string[] {
  const ids = listOf(typed).map((one) => idIn(kind, one));
  const twice = ids.find((id, at) => ids.indexOf(id) < at);
  return twice && kind !== "items" ? refuse("fault_twice", { name: findEntry(kind, twice)?.name ?? twice }) : ids;
}

function facetOf(typed: unknown): string {
  const word = wordOf(typed, t("facets"));
  return (
    RULES.facets.names.find((name) => asName(name) === asName(word)) ??
    refuse("import_not_among", { name: word, what: t("facets") })
  );
}

function wordsOf(typed: unknown, where: string): string[] {
  return listOf(typed).map((one) => wordOf(one, where));
}

function hexesCalled(holds: Thing, word: string): Hex[] {
  const byName = everyHex(holds).filter((hex) => asName(hex.name) === asName(word).replace(`${KINDS[holds]}/`, ""));
  const entry = findEntry(KINDS[holds], word);
  const own = everyHex(holds).filter((hex) => hex.id === entry?.id);
  const atOwnName = own.filter((hex) => hex.name === entry?.name);
  return [byName, atOwnName].find((found) => found.length) ?? own;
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
  if (found.length !== 1) refuse(found.length ? "import_ambiguous" : "import_unknown", { name: word });
  const hex = { ...found[0], dots: numberOf(dots ?? "0", t("dots")) };
  return hex.dots && hex.holds !== "item" ? refuse("fault_dots", { name: hex.name, n: 0 }) : hex;
}

function flowerFrom(typed: unknown): Hex[] {
  const rows = listOf(typed).map(listOf);
  if (!rows.length) return newCharacter().flower;
  if (HEXES && String(rows.map((row) => row.length)) !== String(FLOWER.rows))
    refuse("import_flower", { rows: listed(FLOWER.rows) });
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

function declaredFrom(data: Record<string, unknown>, fields: DeclaredField[]): Character["declared"] {
  const pairs = fields
    .filter(({ formula }) => !formula)
    .map((field) => {
      const values = (field.list ? listOf(data[field.key]) : [data[field.key]]).map((one) => declaredValue(one, field));
      return [field.key, field.list ? values : values[0]];
    });
  return Object.fromEntries(pairs);
}

function declaredValue(typed: unknown, field: DeclaredField): Typed {
  if (field.fields.length) return declaredFrom(keyed(typed ?? {}, typedKeys(field.fields), field.label), field.fields);
  const value = textOf(typed, field.label);
  return isValidFor(field, value) ? value : refuse("import_bad_value", { name: field.label, value });
}

function typedKeys(fields: DeclaredField[]): string[] {
  return fields.filter(({ formula }) => !formula).map(({ key }) => key);
}

function dataIn(text: string): unknown {
  const unfenced = text.replace(/^\s*```.*\n([\s\S]*)\n```\s*$/, "\n$1");
  try {
    const [first, ...more] = YAML.loadAll(unfenced, null, { schema: YAML.FAILSAFE_SCHEMA }).flatMap(listOf);
    return more.length ? refuse("import_many") : first;
  } catch (error) {
    if (!(error instanceof YAML.YAMLException)) throw error;
    return refuse("import_not_yaml", { n: (error.mark?.line ?? 0) + 1 });
  }
}

export function characterFrom(text: string): Character {
  const typed = dataIn(text);
  if (!isMapping(typed) || !Object.keys(typed).some((key) => asName(key) === "name")) refuse("import_not_a_character");
  const { loose, declared, rest, ...fresh } = newCharacter();
  const declaredKeys = typedKeys(GAME.fields);
  const data = keyed(typed, [...Object.keys(fresh), "emotions", "afflictions", ...KEPT_AS_TYPED, ...declaredKeys], "");
  const ours = Object.fromEntries(Object.entries(data).filter(([key]) => !declaredKeys.includes(key)));
  const { description, ...kept } = Object.fromEntries(
    Object.entries(ours).filter(([key]) => KEPT_AS_TYPED.includes(key)),
  );
  const facets = ours.facets ?? {};
  if (!isMapping(facets)) refuse("import_wrong_form", { name: "facets" });
  const flower = flowerFrom(ours.flower);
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
    flower: HEXES ? flower : [],
    loose: [
      ...listOf(ours.emotions).map((emotion) => hexFrom({ emotion })),
      ...listOf(ours.afflictions).map((affliction) => hexFrom({ affliction })),
    ],
    history: listOf(ours.history).map(milestoneFrom),
    health: ours.health ? numberOf(ours.health, "health") : fresh.health,
    magic: ours.magic ? numberOf(ours.magic, "magic") : fresh.magic,
    marked_keys: wordsOf(ours.marked_keys, "marked_keys"),
    assist: numberOf(ours.assist ?? "0", "assist"),
    declared: declaredFrom(data, GAME.fields),
    rest: { ...kept, text: textOf(kept.text ?? description, "text"), ...(!HEXES && { flower: ours.flower }) },
  };
  // With no Skills stated, those in the flower are taken as the first of the character's choices.
  if (!who.skills.length && HAS.skills) {
    const known = [...classSkills(who), ...today(who).skills];
    who.skills = unique(
      who.flower.filter((hex) => hex.holds === "skill" && !known.includes(hex.id)).map((hex) => hex.id),
    );
  }
  const faults = everyFault(who);
  if (faults.length) throw new Refusal(faults.join("\n"));
  return who;
}

/** Throws a Refusal. */
export async function characterIn(file: File): Promise<Character> {
  if (file.size > LARGEST_FILE) refuse("import_too_large", { n: LARGEST_FILE / 1000 });
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    refuse("import_not_text");
  }
  return characterFrom(text);
}
