// The live character sheet.
(() => {
  /** @typedef {{who: Character | null, step: number | null}} State `step` is that of creation, or null in play. */
  let problem = "";
  const redraw = () => store.redraw();

  /** @type {Edit} */
  function edit(change) {
    store.change(({ who }) => {
      if (!who) return;
      change(who);
      keepLegal(who);
    });
  }

  /** @param {Partial<State>} values */
  function open(values) {
    clearHand();
    problem = "";
    store.change((state) => Object.assign(state, structuredClone(values)));
  }

  /** @param {Character} who */
  function save(who) {
    const href = URL.createObjectURL(new Blob([characterYaml(who)], { type: "application/yaml" }));
    el("a", {
      href,
      download: `${(who.name || t("character")).toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.yaml`,
    }).click();
  }

  /** @param {Event} event */
  async function load(event) {
    const file = /** @type {HTMLInputElement} */ (event.target).files?.[0];
    if (!file) return;
    try {
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
      open({ who: characterFrom(text), step: null });
    } catch (error) {
      problem = `${t("import_failed")} ${error instanceof Error ? error.message : ""}`;
      redraw();
    }
  }

  /** @param {State} state */
  function toolbar({ who, step }) {
    const ready = [["", "—"], ...GAME.characters.map(({ name }, at) => [String(at), name])];
    const undo = store.undoButton();
    undo.addEventListener("click", () => clearHand());
    return row(
      GAME.characters.length > 0 &&
        choice(t("ready_made"), ready, "", (at) => at && open({ who: GAME.characters[Number(at)], step: null })),
      button(t("new_character"), () => open({ who: newCharacter(), step: 0 })),
      el("label", { class: "file" }, t("import"), el("input", { type: "file", accept: ".yaml,.yml", onchange: load })),
      who && [button(t("export"), () => save(who)), step === null && button(t("edit"), () => open({ step: 0 }))],
      undo,
    );
  }

  /** @param {Character} who @param {number} step */
  function creation(who, step) {
    const steps = creationSteps(who, edit, redraw);
    const at = Math.min(step, steps.length - 1);
    const tabs = steps.map(([title], to) =>
      button(title, () => open({ step: to }), { "aria-current": to === at && "step" }),
    );
    const last = at === steps.length - 1;
    const onward = button(t(last ? "done" : "next"), () => open({ step: last ? null : at + 1 }), { class: "main" });
    return [
      el("div", { class: "controls steps" }, tabs),
      panel(steps[at][0], ...steps[at][1], row(onward, !last && button(t("done"), () => open({ step: null })))),
    ];
  }

  /** @param {Character} who */
  function state(who) {
    const now = today(who);
    const set = (/** @type {Partial<Character>} */ values) => edit((next) => Object.assign(next, values));
    const track = entryOf("classes", who.class)?.track ?? 0;
    const mark = (/** @type {string} */ word) => {
      const marked = toggled(who.marked_keys, word);
      set({ marked_keys: marked, magic: marked.length === RULES.characters.key ? RULES.magic : who.magic });
    };
    /** @param {string} label @param {Child | Child[]} value */
    const fact = (label, value) =>
      String(value ?? "") && el("div", { class: "fact" }, el("b", {}, t(label)), " ", value);
    /** @param {string} kind @param {(string | null)[]} ids */
    const links = (kind, ids) =>
      ids
        .flatMap((id) => entryOf(kind, id) ?? [])
        .flatMap(({ url, name }, at) => [at ? ", " : "", el("a", { class: "link", href: url }, name)]);
    const down = (RULES.health > 0 && !who.health) || (RULES.magic > 0 && !who.magic);
    return panel(
      who.name || t("character"),
      RULES.facets.names.length > 0 &&
        el(
          "p",
          { class: "stats" },
          Object.entries(now.facets).map(([name, score]) => el("span", {}, `${GAME.names[name]} `, el("b", {}, score))),
        ),
      row(
        RULES.health > 0 && stepper(t("health"), who.health, 0, RULES.health, (health) => set({ health })),
        RULES.magic > 0 && stepper(t("magic"), who.magic, 0, RULES.magic, (magic) => set({ magic })),
        track > 0 && stepper(t("assist_pool"), who.assist, 0, track, (assist) => set({ assist })),
        down && el("b", { class: "chip deadly" }, t("down")),
      ),
      now.key.length > 0 &&
        row(
          el("b", {}, t("key")),
          now.key.map((word) => tick(word, who.marked_keys.includes(word), () => mark(word))),
        ),
      fact("class", links("classes", [who.class])),
      fact("season", now.season > 1 ? now.season : ""),
      fact("skills", links("skills", now.skills)),
      fact("abilities", links("abilities", now.abilities)),
      fact("specialty", links("specialties", [who.specialty])),
      fact("items", links("items", [...who.items, ...who.flower.map((hex) => (hex.holds === "item" ? hex.id : null))])),
      fact("spell_pieces", who.spell_pieces.join(", ")),
      fact("signature_spell", who.signature_spell),
      fact("lesson", now.lesson),
      GAME.fields.length > 0 && row(declaredControls(who, edit)),
    );
  }

  /** @param {Character} who */
  function flower(who) {
    const editing = inHand.editing >= 0;
    const toggle = tick(t("edit_hexes"), editing, () => {
      clearHand({ editing: editing ? -1 : 0 });
      redraw();
    });
    return panel(t("flower"), (editing ? flowerEditor : flowerRoller)(who, edit, redraw), row(toggle));
  }

  /** @param {State} saved */
  function draw(saved) {
    const top = [toolbar(saved), problem && el("p", { class: "notice verdict" }, problem)];
    const { who, step } = saved;
    if (!who) return [...top, el("p", {}, t("sheet_start"))];
    // The game's flower may have changed size since this was saved.
    if (who.flower.length !== newCharacter().flower.length)
      return [...top, el("p", { class: "notice" }, t("import_unknown", { name: t("flower") }))];
    return [
      ...top,
      ...(step === null
        ? [el("div", { class: "halves" }, FLOWER.rows.length > 0 && flower(who), state(who))]
        : creation(who, step)),
    ];
  }

  /** @type {Store<State>} */
  const store = new Store("character", /** @type {State} */ ({ who: null, step: null }), draw);
  store.redraw();
})();
