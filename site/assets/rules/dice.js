// The browser's copy of builder/rules/pool.py and elemental.py. Tests compare them on every roll.

const CYCLE = ["wood", "earth", "water", "fire", "metal"];

/** @param {number} count */
function throwDice(count) {
  return Array.from({ length: count }, () => 1 + Math.floor(Math.random() * 6));
}

/** @param {number[]} dice @param {{success_at: number, edge_at: number}} rules */
function resolvePool(dice, rules) {
  return {
    successes: dice.filter((die) => die >= rules.success_at).length,
    edges: dice.filter((die) => die <= rules.edge_at).length,
  };
}

/** @typedef {{element: string, gone: boolean}} ElementalDie */
/** @typedef {{side: string | null, element: string, victim: string}} Removal `side` is null where two dice cancel. */

/** @param {string[]} yangElements @param {string[]} yinElements @param {string} qiRule */
function resolveElemental(yangElements, yinElements, qiRule) {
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
      const victim = left(targets).find((die) => die.element === CYCLE[(CYCLE.indexOf(element) + 1) % 5]);
      if (!victim) continue;
      victim.gone = true;
      steps.push({ side, element, victim: victim.element });
    }
  }
  const [yangQi, yinQi] = [yang, yin].map((side) => left(side).filter((die) => die.element === "qi").length);
  const yangWins = yangQi > 0 || (yinQi === 0 && left(yang).length >= left(yin).length);
  /** @param {ElementalDie[]} side @param {boolean} wins @param {number} qi @param {number} facing */
  const points = (side, wins, qi, facing) => {
    const plain = left(side).length + Number(wins);
    return qiRule === "double" ? plain + qi : facing ? 0 : plain;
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
