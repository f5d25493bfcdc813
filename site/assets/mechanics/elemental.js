// Elemental dice in the browser. Tests compare resolveElemental with Python's on every roll.

/**
 * @typedef {{faces: string[], cycle: string[], qi: {points: number, shutsOut: boolean}, keyAddsQi: boolean,
 *   scoresPoints: boolean, maxDice: number, odds: string[][][][]}} ElementalData
 */
/** @typedef {{element: string, gone: boolean}} ElementalDie */
/** @typedef {{side: string | null, element: string, victim: string}} Removal `side` is null where two dice cancel. */

/** @param {string[]} yangElements @param {string[]} yinElements @param {ElementalData} rules */
function resolveElemental(yangElements, yinElements, rules) {
  const [yang, yin] = [yangElements, yinElements].map((side) => side.map((element) => ({ element, gone: false })));
  /** @type {Removal[]} */
  const steps = [];
  /** @param {ElementalDie[]} side */
  const left = (side) => side.filter((die) => !die.gone);
  for (const die of yang) {
    const twin = left(yin).find((other) => other.element === die.element);
    if (!twin) continue;
    die.gone = twin.gone = true;
    steps.push({ side: null, element: die.element, victim: die.element });
  }
  for (const side of ["yang", "yin"]) {
    const [attackers, targets] = side === "yang" ? [yang, yin] : [yin, yang];
    for (const { element } of left(attackers).filter((die) => die.element !== "qi")) {
      const victim = left(targets).find((die) => die.element === rules.cycle[(rules.cycle.indexOf(element) + 1) % 5]);
      if (!victim) continue;
      victim.gone = true;
      steps.push({ side, element, victim: victim.element });
    }
  }
  const [yangQi, yinQi] = [yang, yin].map((side) => left(side).filter((die) => die.element === "qi").length);
  const yangWins = yangQi > 0 || (yinQi === 0 && left(yang).length >= left(yin).length);
  /** @param {ElementalDie[]} side @param {boolean} wins @param {number} qi @param {number} facing */
  const points = (side, wins, qi, facing) => {
    if (facing && rules.qi.shutsOut) return 0;
    return left(side).length - qi + qi * rules.qi.points + Number(wins);
  };
  const advantage = points(yang, yangWins, yangQi, yinQi);
  return {
    yang,
    yin,
    steps,
    yangWins,
    byQi: yangQi + yinQi > 0,
    advantage,
    challenge: points(yin, !yangWins, yinQi, yangQi),
  };
}

/** @param {RollerState} state @param {ElementalData} rules */
function elementalResult(state, rules) {
  const [yang, yin] = ["yang", "yin"].map((side) => state.faces[side].map((face) => rules.faces[face - 1]));
  const result = resolveElemental(state.key && rules.keyAddsQi ? [...yang, "qi"] : yang, yin, rules);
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
  const points = t("roll_points", { advantage: result.advantage, points: result.challenge });
  return [
    el("p", { class: "thrown" }, el("b", {}, t("yang")), result.yang.map(shown)),
    el("p", { class: "thrown side2" }, el("b", {}, t("yin")), result.yin.map(shown)),
    el(
      "ol",
      {},
      steps.map((step) => el("li", {}, step)),
    ),
    el("p", { class: "verdict" }, rules.scoresPoints ? `${winner} ${points}` : winner),
  ];
}

ROLLER_PANELS.push({
  fresh: { yang: 3, yin: 2, key: false },
  draw(state, { count, realDice, rollButton, set }) {
    /** @type {ElementalData} */
    const rules = GAME.mechanics.elemental;
    const most = rules.maxDice;
    const sides = ["yang", "yin"];
    const [wins, advantage, points] =
      rules.odds[Math.min(state.yang, most)][Math.min(state.yin, most)][Number(state.key)];
    const chances = rules.scoresPoints ? "elemental_chance" : "elemental_check_chance";
    return panel(
      t("elemental_dice"),
      row(
        sides.map((side) => count(side, t(side), most)),
        rules.keyAddsQi && tick(t("mark_key"), state.key, () => set({ key: !state.key })),
      ),
      el("p", { class: "chances" }, t(chances, { wins, advantage, points })),
      row(rollButton(sides, most), ...sides.map((side) => realDice(side, `${t(side)}: ${t("type_dice")}`, most))),
      state.faces.yang && state.faces.yin && elementalResult(state, rules),
    );
  },
});
