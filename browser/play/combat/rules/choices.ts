// What a fighter could do, and what the tracker suggests.

import { best, upTo } from "../../../shared/lists";
import { t } from "../../game/words";
import { unheard } from "../../rules/telling";
import { COMBAT, type Move } from "../data";
import { DiceWanted, type Thrower, typedIn } from "./dice";
import { actorIn, type Fight, type Fighter, type Offer, profileOf } from "./fight";
import { Scene } from "./values";

/** `targets` has one fighter, unless the move is for all `enemies`. */
export interface Choice {
  action: number;
  targets: number[];
}

export function moveOf(fighter: Fighter, action: number): Move {
  return COMBAT.rules.moves[profileOf(fighter).actions[action].move];
}

/** Null if it has no limit. */
export function usesLeft(fighter: Fighter, action: number): number | null {
  const { uses } = profileOf(fighter).actions[action];
  return uses === null ? null : Math.max(0, uses - fighter.used[action]);
}

/** Those who stand on the side that an action is for, whether or not they pass its `when`. */
export function candidatesFor(fight: Fight, action: number): number[] {
  const actor = actorIn(fight);
  const { targets } = moveOf(actor, action);
  return upTo(fight.fighters.length).filter((at) => {
    const one = fight.fighters[at];
    if (targets === "self") return one === actor;
    return !one.isOut && (one.isFoe === actor.isFoe) === (targets === "ally");
  });
}

function sceneFor(fight: Fight, action: number, target: number, thrower: Thrower): Scene {
  const actor = actorIn(fight);
  const taken = profileOf(actor).actions[action];
  const subject = t("fight_take", { what: taken.name, names: fight.fighters[target].name });
  return new Scene(fight, actor, fight.fighters[target], thrower, taken).about(subject);
}

function passing(fight: Fight, action: number, thrower: Thrower): number[] {
  const { when } = moveOf(actorIn(fight), action);
  return candidatesFor(fight, action).filter((at) => !when || sceneFor(fight, action, at, thrower).holds(when));
}

export function offerFor(fight: Fight, thrower: Thrower): Offer {
  const actor = actorIn(fight);
  const { underWay } = fight.turn;
  const open = underWay ? [underWay.action] : upTo(actor.used.length).filter((at) => usesLeft(actor, at) !== 0);
  let isByDice = false;
  const noticing: Thrower = (call) => {
    isByDice = true;
    return thrower(call);
  };
  for (const action of open) {
    const targets = passing(fight, action, noticing);
    if (targets.length) return { action, targets, isByDice };
  }
  return { action: null, targets: [], isByDice };
}

/** `otherwise` is the answer if only dice could give it. Nothing goes into the log. */
export function withoutDice<T>(ask: (thrower: Thrower) => T, otherwise: T): T {
  let answer = otherwise;
  unheard(() => {
    try {
      answer = ask(typedIn([]));
    } catch (error) {
      if (!(error instanceof DiceWanted)) throw error;
    }
  });
  return answer;
}

/** The targets that the rules allow for any action. For one that was not offered, no dice are thrown to find out. */
export function allowedFor(fight: Fight, action: number): number[] {
  const { offer } = fight.turn;
  const candidates = candidatesFor(fight, action);
  if (offer?.action === action) return offer.targets.filter((at) => candidates.includes(at));
  const wasPassedOver = offer !== null && action < (offer.action ?? Infinity);
  return withoutDice((thrower) => passing(fight, action, thrower), wasPassedOver ? [] : candidates);
}

/** The pick of practised players, and of a ruthless GM. */
export function carefulPick(fight: Fight, action: number, among: number[]): number {
  const { prefer } = moveOf(actorIn(fight), action);
  const appeal = (at: number) =>
    prefer
      ? withoutDice((thrower) => sceneFor(fight, action, at, thrower).number(prefer, ""), 0)
      : -(fight.fighters[at].tracks[COMBAT.rules.toll[0]] ?? 0);
  return best(among, appeal) as number;
}

/**
 * The GM's picks, with the rest filled in. Null suggests a pass.
 * The party is taken to be practised and the GM to be typical, as in the game's ratings.
 */
export function choiceIn(fight: Fight, pickedAction: number | null, pickedTarget: number | null): Choice | null {
  const actor = actorIn(fight);
  const action = fight.turn.underWay?.action ?? pickedAction ?? fight.turn.offer?.action ?? null;
  if (action === null) return null;
  const candidates = candidatesFor(fight, action);
  const allowed = allowedFor(fight, action);
  const among = allowed.length ? allowed : candidates;
  if (moveOf(actor, action).targets === "enemies") return { action, targets: among };
  if (pickedTarget !== null && candidates.includes(pickedTarget)) return { action, targets: [pickedTarget] };
  const atRandom = among[Math.floor(fight.turn.whim * among.length)];
  return { action, targets: [actor.isFoe ? atRandom : carefulPick(fight, action, among)] };
}
