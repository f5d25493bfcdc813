// Resonance and the flower in the browser. Tests compare them with Python's on every roll.

/**
 * @typedef {{rows: number[], triads: number[][], results: Record<string, string>, costFaces: number[],
 *   surgeFaces: number[], dots: number}} FlowerRules
 */
/** @typedef {{holds: string, id: string, name: string, dots: number, step: number, steps: string[]}} Hex */

/** @type {Hex} */
const EMPTY_HEX = { holds: "empty", id: "", name: "", dots: 0, step: 0, steps: [] };

/** @param {number[]} dice @param {FlowerRules} rules */
function resonanceResult(dice, rules) {
  return rules.results[dice.toSorted().join("")];
}

/** @param {Hex[]} hexes @param {number[][]} triads */
function legalTriads(hexes, triads) {
  return triads.filter((triad) => triad.every((at) => hexes[at].holds !== "affliction"));
}

/** @param {Hex} hex @param {number} step @returns {Hex} */
function atStep(hex, step) {
  return { ...hex, step, name: hex.steps[step - 1] };
}

/**
 * @param {Hex} hex @param {number} die @param {FlowerRules} rules
 * @returns {[Hex, string]} the hex afterwards, and a word for what happened
 */
function giveDie(hex, die, rules) {
  if (!rules.costFaces.includes(die)) {
    const surges = rules.surgeFaces.includes(die) && hex.holds === "emotion" && hex.step < hex.steps.length;
    return surges ? [atStep(hex, hex.step + 1), "surged"] : [hex, "unchanged"];
  }
  if (hex.holds === "item") {
    return hex.dots < rules.dots ? [{ ...hex, dots: hex.dots + 1 }, "dotted"] : [EMPTY_HEX, "destroyed"];
  }
  if (hex.holds === "emotion") return hex.step > 1 ? [atStep(hex, hex.step - 1), "weakened"] : [EMPTY_HEX, "faded"];
  return hex.holds === "skill" ? [EMPTY_HEX, "forgotten"] : [{ ...EMPTY_HEX, holds: "affliction" }, "afflicted"];
}
