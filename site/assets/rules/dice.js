// What the rolls share. Each mechanic's own script adds its panel of the dice roller here.

/** @typedef {Record<string, any> & {wrong: string, faces: Record<string, number[]>}} RollerState */
/**
 * @typedef {object} RollerControls `name` is the key in the state of a number of dice.
 * @property {(name: string, label: string, most: number) => Child} count
 * @property {(name: string, label: string, most: number) => Child[]} realDice
 * @property {(names: string[], most: number) => Child} rollButton
 * @property {(values: Record<string, unknown>) => void} set
 */

/** @type {{fresh: Record<string, unknown>, draw: (state: RollerState, controls: RollerControls) => Child}[]} */
const ROLLER_PANELS = [];

/** @param {number} count */
function throwDice(count) {
  return Array.from({ length: count }, () => 1 + Math.floor(Math.random() * 6));
}
