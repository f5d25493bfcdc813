// This game's settings, entries and words, from assets/play-data.js.

/**
 * @typedef {{id: string, name: string, aliases: string[], url: string, line: string}} Named
 * @typedef {Named & {skills: string[], spell_pieces: string[], track: number, class: string[], season: number, steps: string[]}} Entry
 * @typedef {{name: string, cost: number, target: string, damage: number, drain: number, block: string[], line: string}} Action
 * @typedef {Named & {turns: number, challenge: number, party: number, goals: Record<string, {difficulty: number}>, actions: Action[]}} Encounter
 * @typedef {{arc?: string, finale?: string, raise?: string[], skill?: string, ability?: string, lesson?: string, key?: string[]}} Milestone
 */

/**
 * As in a character's YAML, but with the flower's hexes in one list.
 * @typedef {object} Character
 * @property {string} name
 * @property {string} player
 * @property {string | null} class
 * @property {Record<string, number>} facets
 * @property {string[]} skills
 * @property {string | null} specialty
 * @property {string[]} abilities
 * @property {string[]} items
 * @property {string[]} spell_pieces
 * @property {string[]} key
 * @property {string} signature_spell
 * @property {string} lesson
 * @property {Hex[]} flower
 * @property {Milestone[]} history
 * @property {number} health
 * @property {number} magic
 * @property {string[]} marked_keys
 * @property {number} assist
 * @property {Record<string, unknown>} rest What the sheet does not use, kept for export.
 */

/**
 * @typedef {object} GameRules
 * @property {string | null} checks
 * @property {{dice: string, advances: number, surplus: string} | null} encounters
 * @property {{names: string[], start: number, points: number, max: number | null}} facets
 * @property {number} health
 * @property {number} magic
 * @property {FlowerRules} flower
 * @property {{success_at: number, edge_at: number, key_dice: number}} pool
 * @property {{qi: string, max_dice: number}} elemental
 * @property {{skills: number, abilities: number, specialty: boolean, spell_pieces: number, key: number, signature_spell: boolean, lesson: boolean}} characters
 */

/**
 * @type {{title: string, rules: GameRules, rolls: string[], terms: Record<string, string>, names: Record<string, string>,
 *   rows: number[], triads: number[][], faces: string[], signs: Record<string, string>,
 *   poolOdds: string[][][], elementalOdds: string[][][][],
 *   entries: Record<string, Entry[]>, encounters: Encounter[], characters: Character[]}}
 */
const GAME = Reflect.get(window, "PLAY_DATA");
const RULES = GAME.rules;

/** A label in the game's own words. @param {string} label @param {Record<string, string | number>} blanks */
function t(label, blanks = {}) {
  const text = GAME.terms[label + (["", "_one", "_two"][Number(blanks.n)] ?? "")] ?? GAME.terms[label];
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(blanks[name] ?? GAME.terms[name] ?? whole));
}

/** @param {string} kind @param {string | null | undefined} id */
function entryOf(kind, id) {
  return GAME.entries[kind].find((entry) => entry.id === id);
}
