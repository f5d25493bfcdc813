// A character to and from the YAML that `hexwright check` and `build` accept.

/** @type {{load(text: string, options: object): unknown, dump(data: unknown, options: object): string, FAILSAFE_SCHEMA: unknown}} */
const YAML = Reflect.get(window, "jsyaml");
const KEPT_AS_TYPED = [
  "id",
  "aliases",
  "text",
  "description",
  "tags",
  "image",
  "back",
  "copies",
  "draft",
  "audience",
  "fields",
  "silence",
  "emotions",
  "afflictions",
];

/** A name where that is unambiguous, and otherwise the id. @param {string} kind @param {string | null | undefined} id */
function referenceTo(kind, id) {
  const name = entryOf(kind, id)?.name;
  return GAME.entries[kind].filter((entry) => folded(entry.name) === folded(name ?? "")).length === 1 ? name : id;
}

/** @param {Hex} hex */
function hexData(hex) {
  if (hex.holds === "empty") return ".";
  const name = hex.holds === "emotion" || !hex.id ? hex.name || t("affliction") : referenceTo(`${hex.holds}s`, hex.id);
  return { [hex.holds]: name, ...(hex.dots ? { dots: hex.dots } : {}) };
}

/** @param {Record<string, unknown>} data */
function withoutBlanks(data) {
  const blank = (/** @type {unknown} */ value) =>
    value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);
  return Object.fromEntries(Object.entries(data).filter(([, value]) => !blank(value)));
}

/** @param {Character} who */
function characterYaml(who) {
  const { rest, declared, flower, ...own } = who;
  const hexes = flower.map(hexData);
  const data = withoutBlanks({
    ...own,
    name: who.name || t("character"),
    class: referenceTo("classes", who.class),
    specialty: referenceTo("specialties", who.specialty),
    skills: who.skills.map((id) => referenceTo("skills", id)),
    abilities: who.abilities.map((id) => referenceTo("abilities", id)),
    items: who.items.map((id) => referenceTo("items", id)),
    history: who.history.map(withoutBlanks),
    health: who.health === RULES.health ? null : who.health,
    magic: who.magic === RULES.magic ? null : who.magic,
    assist: who.assist || null,
    ...declared,
    ...rest,
  });
  const rows = withoutBlanks({ flower: FLOWER.rows.map((length) => hexes.splice(0, length)) });
  return (
    YAML.dump(data, { flowLevel: 1, lineWidth: -1, noRefs: true }) +
    (FLOWER.rows.length ? YAML.dump(rows, { flowLevel: 2 }) : "")
  );
}

/** @param {unknown} what @returns {never} */
function unreadable(what) {
  throw new Error(t("import_unknown", { name: typeof what === "string" ? what : JSON.stringify(what) }));
}

/** Keys as the checker reads them: in any letter case, with spaces or underscores. @param {unknown} data @param {string[]} known */
function keyed(data, known) {
  if (!data || typeof data !== "object" || Array.isArray(data)) unreadable(data);
  const plain = (/** @type {string} */ key) => folded(key.replace(/[_-]/g, " ")).replace("speciality", "specialty");
  const pairs = Object.entries(data).map(([key, value]) => [
    known.find((one) => one === key) ?? known.find((one) => plain(one) === plain(key)) ?? unreadable(key),
    value,
  ]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== null));
}

/** @param {unknown} value @returns {any[]} */
const listOf = (value) => (value == null ? [] : [value].flat());
/** @param {unknown} value */
const textOf = (value) => (typeof value === "string" || value == null ? (value ?? "") : unreadable(value));
/** @param {unknown} value */
const numberOf = (value) => (/^\+?\d{1,3}$/.test(textOf(value)) ? Number(value) : unreadable(value));
/** @param {unknown} typed */
const facetOf = (typed) =>
  RULES.facets.names.find((name) => folded(name) === folded(textOf(typed))) ?? unreadable(typed);

/** @param {string} kind @param {unknown} typed */
function findEntry(kind, typed) {
  const word = folded(textOf(typed)).replace(`${kind}/`, "");
  const all = GAME.entries[kind];
  return (
    all.find(({ id }) => folded(id) === word) ??
    all.find((entry) => [entry.name, ...entry.aliases].some((name) => folded(name) === word))
  );
}

/** @param {string} kind @returns {(typed: unknown) => string} */
const idIn = (kind) => (typed) => findEntry(kind, typed)?.id ?? unreadable(typed);

/** @param {unknown} typed @returns {Hex} */
function hexFrom(typed) {
  const { dots = "0", ...said } = keyed(typeof typed === "string" ? { name: typed } : typed, [
    "name",
    "item",
    "emotion",
    "skill",
    "affliction",
    "dots",
  ]);
  const [[key, word] = unreadable(typed)] = Object.entries(said);
  if ([".", "·", "…"].includes(word)) return EMPTY_HEX;
  const open = everyHex().filter((hex) => key === "name" || hex.holds === key);
  const named = open.filter((hex) => folded(hex.name) === folded(textOf(word)).replace(`${hex.holds}s/`, ""));
  const found = named.length ? named : open.filter((hex) => findEntry(`${hex.holds}s`, word)?.id === hex.id);
  if (!found.length && key === "affliction") return { ...EMPTY_HEX, holds: key, name: word };
  return found.length === 1 ? { ...found[0], dots: numberOf(dots) } : unreadable(word);
}

/** @param {unknown} typed @returns {Milestone} */
function milestoneFrom(typed) {
  const step = keyed(typed, ["arc", "finale", "raise", "skill", "ability", "lesson", "key"]);
  const gains = {
    skill: step.skill && idIn("skills")(step.skill),
    ability: step.ability && idIn("abilities")(step.ability),
  };
  return { ...step, ...gains, raise: listOf(step.raise).map(facetOf), key: listOf(step.key).map(textOf) };
}

/** Throws an Error that names what could not be read. @param {string} text @returns {Character} */
function characterFrom(text) {
  const fresh = newCharacter();
  // As in the checker, every value is text until its key says otherwise.
  const [first, ...more] = listOf(YAML.load(text, { schema: YAML.FAILSAFE_SCHEMA }));
  if (more.length) throw new Error(t("import_many"));
  const declaredKeys = GAME.fields.map(({ key }) => key);
  const data = keyed(first, [...Object.keys(fresh), ...KEPT_AS_TYPED, ...declaredKeys]);
  const rows = listOf(FLOWER.rows.length ? data.flower : null).map(listOf);
  if (rows.length && String(rows.map((hexes) => hexes.length)) !== String(FLOWER.rows)) unreadable("flower");
  const flower = rows.length ? rows.flat().map(hexFrom) : fresh.flower;
  const given = (data.class && findEntry("classes", data.class)?.skills) || [];
  const inFlower = flower.filter((hex) => hex.holds === "skill" && !given.includes(hex.id)).map((hex) => hex.id);
  const history = listOf(data.history).map(milestoneFrom);
  return {
    ...{ name: textOf(data.name), player: textOf(data.player), lesson: textOf(data.lesson), flower, history },
    signature_spell: textOf(data.signature_spell),
    class: data.class ? idIn("classes")(data.class) : null,
    specialty: data.specialty ? idIn("specialties")(data.specialty) : null,
    facets: Object.fromEntries(
      Object.entries(data.facets ?? {}).map(([name, score]) => [facetOf(name), numberOf(score)]),
    ),
    skills: data.skills
      ? listOf(data.skills).map(idIn("skills"))
      : [...new Set(inFlower)].filter((id) => !history.some((step) => step.skill === id)),
    abilities: listOf(data.abilities).map(idIn("abilities")),
    items: listOf(data.items).map(idIn("items")),
    spell_pieces: listOf(data.spell_pieces).map(textOf),
    key: listOf(data.key).map(textOf),
    marked_keys: listOf(data.marked_keys).map(textOf),
    health: data.health ? numberOf(data.health) : fresh.health,
    magic: data.magic ? numberOf(data.magic) : fresh.magic,
    assist: numberOf(data.assist ?? "0"),
    declared: Object.fromEntries(
      GAME.fields.map(({ key, list }) => [key, list ? listOf(data[key]).map(textOf) : textOf(data[key])]),
    ),
    rest: Object.fromEntries(
      Object.entries(data).filter(([key]) => KEPT_AS_TYPED.includes(key) && !declaredKeys.includes(key)),
    ),
  };
}
