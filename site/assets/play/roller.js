(() => {
  const MOST_DICE = 30;
  const fresh = {
    dice: 3,
    needed: 1,
    yang: 3,
    yin: 2,
    key: false,
    wrong: "",
    faces: /** @type {Record<string, number[]>} */ ({}),
  };
  /** @typedef {typeof fresh} State */

  /** @param {"dice" | "needed" | "yang" | "yin"} name @param {State} state @param {number} most */
  function count(name, state, most) {
    const label = name === "needed" ? t("successes_needed") : t(name);
    return stepper(label, Math.min(state[name], most), 1, most, (value) =>
      store.change((next) => {
        next[name] = value;
        delete next.faces[name];
      }),
    );
  }

  /** @param {"dice" | "yang" | "yin"} name @param {State} state @param {number} most */
  function realDice(name, state, most) {
    const save = (/** @type {string} */ typed) =>
      store.change((next) => {
        const faces = facesIn(typed) ?? [];
        next.wrong = faces.length && faces.length <= most ? "" : name;
        if (!next.wrong) Object.assign(next, { [name]: faces.length, faces: { ...next.faces, [name]: faces } });
      });
    const label = name === "dice" ? t("type_dice") : `${t(name)}: ${t("type_dice")}`;
    const field = textField(label, state.faces[name]?.join(" ") ?? "", save, { inputmode: "numeric" });
    return [field, state.wrong === name && el("p", { class: "notice" }, t("bad_dice", { n: most }))];
  }

  /** @param {("dice" | "yang" | "yin")[]} names @param {number} most */
  function rollButton(names, most) {
    const roll = (/** @type {State} */ next) => {
      next.wrong = "";
      for (const name of names) next.faces[name] = throwDice(Math.min(next[name], most));
    };
    return button(t("roll"), () => store.change(roll), { class: "main" });
  }

  /** @param {State} state */
  function pool(state) {
    const [refused, taken] = GAME.poolOdds[state.dice][state.needed];
    const faces = state.faces.dice;
    /** @type {Child[]} */
    const told = [];
    if (faces) {
      const { successes, edges } = resolvePool(faces, RULES.pool);
      const short = state.needed - successes;
      const sort = (/** @type {number} */ face) =>
        face >= RULES.pool.success_at ? "hit" : face <= RULES.pool.edge_at ? "edge" : "miss";
      const verdict =
        short <= 0 ? t("roll_enough") : short <= edges ? t("roll_with_edges", { n: short }) : t("roll_short");
      told.push(
        el(
          "p",
          { class: "thrown" },
          faces.map((face) => el("span", { class: `die ${sort(face)}` }, face)),
        ),
        el("p", { class: "verdict" }, `${t("roll_successes", { n: successes })} ${verdict}`),
        edges > 0 && el("p", {}, t("roll_edges", { n: edges, total: successes + edges })),
      );
    }
    return panel(
      t("pool_dice"),
      row(count("dice", state, MOST_DICE), count("needed", state, 10)),
      el("p", { class: "chances" }, t("pool_chance", { refused, taken })),
      row(rollButton(["dice"], MOST_DICE), realDice("dice", state, MOST_DICE)),
      told,
    );
  }

  /** @param {State} state */
  function elementalResult(state) {
    const [yang, yin] = ["yang", "yin"].map((side) => state.faces[side].map((face) => GAME.faces[face - 1]));
    const result = resolveElemental(state.key ? [...yang, "qi"] : yang, yin, RULES.elemental.qi);
    /** @param {ElementalDie} die */
    const shown = ({ element, gone }) =>
      el(
        gone ? "del" : "span",
        { class: "named" },
        el("span", { class: `die element-${element}`, role: "img", "aria-label": t(element) }, GAME.signs[element]),
        t(element),
      );
    const steps = result.steps.map(({ side, element, victim }) =>
      side
        ? t("roll_eliminate", { side: t(side), element: t(element), victim: t(victim) })
        : t("roll_cancel", { names: t(element) }),
    );
    const winner = t(result.byQi ? "roll_wins_qi" : "roll_wins", { side: t(result.yangWins ? "yang" : "yin") });
    return [
      el("p", { class: "thrown" }, el("b", {}, t("yang")), result.yang.map(shown)),
      el("p", { class: "thrown side2" }, el("b", {}, t("yin")), result.yin.map(shown)),
      el(
        "ol",
        {},
        steps.map((step) => el("li", {}, step)),
      ),
      el(
        "p",
        { class: "verdict" },
        `${winner} ${t("roll_points", { advantage: result.advantage, points: result.challenge })}`,
      ),
    ];
  }

  /** @param {State} state */
  function elemental(state) {
    const most = RULES.elemental.max_dice;
    const [wins, advantage, points] =
      GAME.elementalOdds[Math.min(state.yang, most)][Math.min(state.yin, most)][Number(state.key)];
    const key = tick(t("mark_key"), state.key, () => store.change((next) => Object.assign(next, { key: !next.key })));
    return panel(
      t("elemental_dice"),
      row(count("yang", state, most), count("yin", state, most), RULES.characters.key > 0 && key),
      el("p", { class: "chances" }, t("elemental_chance", { wins, advantage, points })),
      row(rollButton(["yang", "yin"], most), realDice("yang", state, most), realDice("yin", state, most)),
      state.faces.yang && state.faces.yin && elementalResult(state),
    );
  }

  /** @type {Store<State>} */
  const store = new Store("roller", fresh, (state) => [
    GAME.rolls.includes("pool") && pool(state),
    GAME.rolls.includes("elemental") && elemental(state),
  ]);
  store.redraw();
})();
