// A character, and what follows from one.

/** @returns {Character} */
function newCharacter() {
  return {
    ...{ name: "", player: "", class: null, facets: {}, skills: [], specialty: null, abilities: [], items: [] },
    ...{
      spell_pieces: [],
      key: [],
      signature_spell: "",
      lesson: "",
      history: [],
      marked_keys: [],
      assist: 0,
      rest: {},
    },
    flower: FLOWER.rows.flatMap((length) => Array(length).fill(EMPTY_HEX)),
    health: RULES.health,
    magic: RULES.magic,
  };
}

/** As in builder/rules/advancement.py. @param {Character} who */
function today(who) {
  const raised = who.history.flatMap((step) => step.raise ?? []);
  const score = (/** @type {string} */ name) =>
    (who.facets[name] ?? RULES.facets.start) + raised.filter((one) => one === name).length;
  const learned = who.history.flatMap((step) => step.skill || []);
  return {
    season: 1 + who.history.filter((step) => step.finale).length,
    facets: Object.fromEntries(RULES.facets.names.map((name) => [name, score(name)])),
    skills: [...new Set([...(entryOf("classes", who.class)?.skills ?? []), ...who.skills, ...learned])],
    abilities: [...who.abilities, ...who.history.flatMap((step) => step.ability || [])],
    lesson: who.history.findLast((step) => step.lesson)?.lesson ?? who.lesson,
    key: who.history.findLast((step) => step.key?.length)?.key ?? who.key,
  };
}

/** Everything that a hex can hold. @returns {Hex[]} */
function everyHex() {
  return ["item", "emotion", "skill", "affliction"].flatMap((holds) =>
    GAME.entries[`${holds}s`].flatMap(({ id, name, steps }) => {
      const hex = { ...EMPTY_HEX, holds, id, name };
      return holds === "emotion" ? steps.map((_, at) => atStep({ ...hex, steps }, at + 1)) : [hex];
    }),
  );
}

/** After an edit, drops whatever the character may no longer have. @param {Character} who */
function keepLegal(who) {
  const now = today(who);
  who.flower = who.flower.map((hex) => (hex.holds === "skill" && !now.skills.includes(hex.id) ? EMPTY_HEX : hex));
  who.marked_keys = now.key.filter((word) => who.marked_keys.some((marked) => folded(marked) === folded(word)));
}
