// This game's settings, entries and words, from assets/play-data.js.

/**
 * @typedef {{id: string, name: string, aliases: string[], url: string, line: string}} Named
 * @typedef {Named & {skills: string[], spell_pieces: string[], track: number, class: string[], season: number, steps: string[]}} Entry
 * @typedef {{name: string, cost: number, target: string, damage: number, drain: number, block: string[], line: string}} Action
 * @typedef {{turns: number, challenge: number, party: number, goals: Record<string, {difficulty: number}>}} Numbers
 * @typedef {Named & Numbers & {actions: Action[], sizes: Record<number, Numbers>}} Encounter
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
 * @property {Record<string, string | string[]>} [declared] The fields that the game declares, as typed. Older saves have none.
 * @property {Record<string, unknown>} rest What the sheet does not use, kept for export.
 */

/**
 * The answers of Python's Ruleset. The browser works none of them out.
 * @typedef {object} Ruleset
 * @property {{names: string[], start: number, points: number, max: number | null}} facets
 * @property {number} health
 * @property {number} magic
 * @property {{skills: number, abilities: number, specialty: boolean, spell_pieces: number, key: number, signature_spell: boolean, lesson: boolean}} characters
 * @property {FlowerRules | null} flower
 * @property {{advances: number, opens: boolean, banksSurplus: boolean, gmPays: boolean, partySide: string, gmSide: string, maxParty: number}} encounters Only where there is a tracker.
 */

/**
 * @type {{title: string, ruleset: Ruleset, mechanics: Record<string, any>, terms: Record<string, string>,
 *   names: Record<string, string>, signs: Record<string, string>, fields: DeclaredField[],
 *   entries: Record<string, Entry[]>, encounters: Encounter[], characters: Character[]}}
 */
const GAME = Reflect.get(window, "PLAY_DATA");
const RULES = GAME.ruleset;
const FLOWER = RULES.flower ?? { rows: [], triads: [], results: {}, costFaces: [], surgeFaces: [], dots: 0 };

/** A label in the game's own words. @param {string} label @param {Record<string, string | number>} blanks */
function t(label, blanks = {}) {
  const text = GAME.terms[label + (["", "_one", "_two"][Number(blanks.n)] ?? "")] ?? GAME.terms[label];
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(blanks[name] ?? GAME.terms[name] ?? whole));
}

/** @param {string} kind @param {string | null | undefined} id */
function entryOf(kind, id) {
  return GAME.entries[kind].find((entry) => entry.id === id);
}
