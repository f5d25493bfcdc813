// Pool dice in the browser. Tests compare resolvePool with Python's on every roll.

/** @typedef {{successFaces: number[], edgeFaces: number[], maxDice: number, mostNeeded: number, odds: string[][][]}} PoolData */

/** @param {number[]} dice @param {PoolData} rules */
function resolvePool(dice, rules) {
  return {
    successes: dice.filter((die) => rules.successFaces.includes(die)).length,
    edges: dice.filter((die) => rules.edgeFaces.includes(die)).length,
  };
}

/** @param {number[]} faces @param {number} needed @param {PoolData} rules */
function poolResult(faces, needed, rules) {
  const { successes, edges } = resolvePool(faces, rules);
  const short = needed - successes;
  const sort = (/** @type {number} */ face) =>
    rules.successFaces.includes(face) ? "hit" : rules.edgeFaces.includes(face) ? "edge" : "miss";
  const verdict = short <= 0 ? t("roll_enough") : short <= edges ? t("roll_with_edges", { n: short }) : t("roll_short");
  return [
    el(
      "p",
      { class: "thrown" },
      faces.map((face) => el("span", { class: `die ${sort(face)}` }, face)),
    ),
    el("p", { class: "verdict" }, `${t("roll_successes", { n: successes })} ${verdict}`),
    edges > 0 && el("p", {}, t("roll_edges", { n: edges, total: successes + edges })),
  ];
}

ROLLER_PANELS.push({
  fresh: { dice: 3, needed: 1 },
  draw(state, { count, realDice, rollButton }) {
    /** @type {PoolData} */
    const rules = GAME.mechanics.pool;
    const [refused, taken] = rules.odds[state.dice][state.needed];
    return panel(
      t("pool_dice"),
      row(count("dice", t("dice"), rules.maxDice), count("needed", t("successes_needed"), rules.mostNeeded)),
      el("p", { class: "chances" }, t("pool_chance", { refused, taken })),
      row(rollButton(["dice"], rules.maxDice), realDice("dice", t("type_dice"), rules.maxDice)),
      state.faces.dice && poolResult(state.faces.dice, state.needed, rules),
    );
  },
});
