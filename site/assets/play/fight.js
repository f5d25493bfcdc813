// An encounter in progress, and what each move does to it.

/** @typedef {{name: string, health: number, magic: number, blocked: string[]}} Fighter */
/**
 * @typedef {object} Fight
 * @property {string} encounter
 * @property {number} round 0 during the opening.
 * @property {number} turns Actions that the GM has left; 0 while the players act.
 * @property {number} pool
 * @property {number} challenge
 * @property {Record<string, number>} progress
 * @property {Fighter[]} party
 */

const GM_PAYS = RULES.encounters.gmPays;

/** @param {number} at @returns {Fighter} */
function newFighter(at) {
  const name = GAME.characters[at]?.name ?? `${t("character")} ${at + 1}`;
  return { name, health: RULES.health, magic: RULES.magic, blocked: [] };
}

/** @param {Encounter} encounter @param {Fighter[]} [party] who carry their wounds over @returns {Fight} */
function newFight(encounter, party) {
  party ??= Array.from({ length: encounter.party }, (_, at) => newFighter(at));
  const rested = party.map((fighter) => ({ ...fighter, blocked: [] }));
  const round = RULES.encounters.opens ? 0 : 1;
  return { encounter: encounter.id, round, turns: 0, pool: 0, challenge: 0, progress: {}, party: rested };
}

/** @param {Fighter} fighter */
function stands(fighter) {
  return (!RULES.health || fighter.health > 0) && (!RULES.magic || fighter.magic > 0);
}

/** The Goal that has been reached, if any. @param {Fight} fight */
function reachedGoal(fight) {
  return Object.keys(fight.progress).find((goal) => fight.progress[goal] >= RULES.encounters.advances);
}

/** @param {Fight} fight @param {string} goal @param {number} difficulty @param {number} successes */
function advanceGoal(fight, goal, difficulty, successes) {
  if (RULES.encounters.banksSurplus) fight.pool += successes - difficulty;
  else fight.pool -= Math.max(0, difficulty - successes);
  fight.progress[goal] = (fight.progress[goal] ?? 0) + 1;
}

/** Ends the opening or the players' turn. @param {Fight} fight @param {Encounter} encounter */
function endPlayersTurn(fight, encounter) {
  for (const fighter of fight.party) fighter.blocked = [];
  fight.turns = fight.round ? encounter.turns : 0;
  if (!fight.turns) fight.round += 1;
}

/** @param {Fight} fight @param {Action | null} action null to pass @param {number} target @param {boolean} defended */
function gmActs(fight, action, target, defended) {
  if (action && GM_PAYS) fight.challenge -= action.cost;
  if (action && defended) fight.pool -= action.cost;
  if (action && !defended) {
    for (const fighter of fight.party.filter((one, at) => stands(one) && (action.target === "all" || at === target))) {
      fighter.health = Math.max(0, fighter.health - action.damage);
      fighter.magic = Math.max(0, fighter.magic - action.drain);
      fighter.blocked = [...new Set([...fighter.blocked, ...action.block])];
    }
  }
  fight.turns -= 1;
  if (!fight.turns) fight.round += 1;
}
