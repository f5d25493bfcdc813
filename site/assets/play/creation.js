// Making a character, step by step. No control offers a choice that the rules forbid.

/**
 * @param {{id: string, name: string, line?: string}[]} offered @param {string[]} chosen @param {number} most
 * @param {(chosen: string[]) => void} save
 */
function pickUpTo(offered, chosen, most, save) {
  const ticks = offered.map(({ id, name, line }) =>
    tick(
      [el("b", {}, name), line && ` ${line}`],
      chosen.includes(id),
      () => save(toggled(chosen, id)),
      !chosen.includes(id) && chosen.length >= most,
    ),
  );
  return el("div", { class: "picks" }, el("p", {}, t("chosen", { n: chosen.length, total: most })), ticks);
}

/** Blank and repeated words are dropped. @param {string} label @param {string[]} words @param {number} count @param {(words: string[]) => void} save */
function wordFields(label, words, count, save) {
  const fields = Array.from({ length: count }, (_, at) =>
    textField(`${label} ${at + 1}`, words[at] ?? "", (word) => {
      const typed = Object.assign([...words], { [at]: word }).filter(Boolean);
      save(typed.filter((one, place) => typed.findIndex((other) => folded(other) === folded(one)) === place));
    }),
  );
  return row(fields);
}

/** @param {Character} who @param {Edit} edit @param {() => void} redraw @returns {[string, (Child | Child[])[]][]} each step's title and controls */
function creationSteps(who, edit, redraw) {
  const set = (/** @type {Partial<Character>} */ values) => edit((next) => Object.assign(next, values));
  const { characters: has, facets } = RULES;
  const { classes, skills, specialties, abilities } = GAME.entries;
  const own = entryOf("classes", who.class);
  const given = own?.skills ?? [];
  // Later gains rest on these choices, so once there is a history they are changed in the file.
  const open = !who.history.length;
  const score = (/** @type {string} */ name) => who.facets[name] ?? facets.start;
  const left = facets.points - facets.names.reduce((sum, name) => sum + score(name) - facets.start, 0);
  const pieces = (own?.spell_pieces ?? []).map((name) => ({ id: name, name }));
  const offered = abilities.filter(
    (one) => one.season === 1 && (!one.class.length || one.class.includes(who.class ?? "")),
  );
  /** @param {string[]} chosen */
  const setClass = ([id]) => set({ class: id ?? null, skills: [], abilities: [], spell_pieces: [], assist: 0 });

  /** @type {[unknown, string, (Child | Child[])[]][]} */
  const steps = [
    [
      true,
      t("name"),
      [
        row(
          textField(t("name"), who.name, (name) => set({ name })),
          textField(t("player"), who.player, (player) => set({ player })),
        ),
      ],
    ],
    [open && classes.length, t("class"), [pickUpTo(classes, own ? [own.id] : [], 1, setClass)]],
    [
      open && facets.names.length,
      t("facets"),
      [
        el("p", {}, t("chosen", { n: facets.points - left, total: facets.points })),
        facets.names.map((name) =>
          row(
            stepper(
              GAME.names[name],
              score(name),
              facets.start,
              Math.min(score(name) + left, facets.max ?? 20),
              (value) => set({ facets: { ...who.facets, [name]: value } }),
            ),
          ),
        ),
      ],
    ],
    [
      open && skills.length && has.skills,
      t("skills"),
      [
        own && el("p", {}, `${own.name}: ${given.map((id) => entryOf("skills", id)?.name ?? id).join(", ")}`),
        pickUpTo(
          skills.filter(({ id }) => !given.includes(id)),
          who.skills.filter((id) => !given.includes(id)),
          has.skills - given.length,
          (ids) => set({ skills: ids }),
        ),
      ],
    ],
    [
      open && offered.length && has.abilities,
      t("abilities"),
      [pickUpTo(offered, who.abilities, has.abilities, (ids) => set({ abilities: ids }))],
    ],
    [
      specialties.length && has.specialty,
      t("specialty"),
      [pickUpTo(specialties, who.specialty ? [who.specialty] : [], 1, ([id]) => set({ specialty: id ?? null }))],
    ],
    [
      has.spell_pieces,
      t("spell_pieces"),
      [
        pieces.length
          ? pickUpTo(pieces, who.spell_pieces, has.spell_pieces, (words) => set({ spell_pieces: words }))
          : wordFields(t("spell_piece"), who.spell_pieces, has.spell_pieces, (words) => set({ spell_pieces: words })),
      ],
    ],
    [
      open && (has.key || has.lesson),
      t(has.key ? "key" : "lesson"),
      [
        wordFields(t("key"), who.key, has.key, (key) => set({ key })),
        has.signature_spell &&
          wordFields(t("signature_spell"), who.signature_spell.split(" "), 2, (words) =>
            set({ signature_spell: words.map((word) => word.replace(/\s+/g, "-")).join(" ") }),
          ),
        has.lesson && row(textField(t("lesson"), who.lesson, (lesson) => set({ lesson }))),
      ],
    ],
    [FLOWER.rows.length, t("flower"), FLOWER.rows.length ? flowerEditor(who, edit, redraw) : []],
  ];
  return steps.filter(([wanted]) => wanted).map(([, title, controls]) => [title, controls]);
}
