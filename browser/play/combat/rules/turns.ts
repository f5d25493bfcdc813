// The order of play. A fight is a row of tasks, each of which is done whole or not at all, with one side's dice.

import { upTo } from "../../../shared/lists";
import type { Node } from "../../../shared/rolls/tree";
import { listed, t } from "../../game/words";
import { tell, tellUnder, toldApart, unheard } from "../../rules/telling";
import { COMBAT } from "../data";
import { type Choice, moveOf, offerFor } from "./choices";
import { type Answer, type Call, DiceWanted, notationOf, type Thrower, thrownByPage, typedIn } from "./dice";
import { actorIn, type Fight, type Fighter, isField, profileOf, type RealDice, resultOf, type Table } from "./fight";
import { runSteps } from "./steps";
import { Scene } from "./values";

export interface Task {
  /** Whose dice it takes. With none, they are the whole table's. */
  fighter: number | null;
  run(fight: Fight, thrower: Thrower): void;
}

const ONE_OF_TWO: Node = { is: "dice", count: { is: "number", value: 1 }, sides: { is: "number", value: 2 } };

/** What the rules do next by themselves. Null if it is for the GM to choose, or if the fight is over. */
export function dueIn(fight: Fight): Task | null {
  const unstarted = fight.fighters.findIndex(({ tracks }) => tracks.includes(null));
  if (unstarted >= 0) return { fighter: unstarted, run: (now, thrower) => startTracks(now, unstarted, thrower) };
  if (resultOf(fight)) return null;
  if (!fight.order.length) return orderingIn(fight);
  const { stage, place } = fight.turn;
  if (stage === "ended" || actorIn(fight).isOut) return afterTurnIn(fight);
  if (stage === "choosing") return null;
  return { fighter: fight.order[place], run: stage === "starting" ? startTurn : makeOffer };
}

function startTracks(fight: Fight, at: number, thrower: Thrower): void {
  const fighter = fight.fighters[at];
  for (const [track, { key, name }] of COMBAT.rules.tracks.entries()) {
    if (fighter.tracks[track] !== null) continue;
    const field = isField(fighter, track) ? profileOf(fighter).values[key] : null;
    const value = field ? Math.max(0, rollFor(fight, fighter, { what: name, node: field }, thrower)) : 0;
    fighter.tracks[track] = value;
    fighter.full[track] = value;
  }
}

/** One of a fighter's own numbers. Everyone rolls these at the start, so each takes only one line of the log. */
function rollFor(fight: Fight, fighter: Fighter, { what, node }: { what: string; node: Node }, thrower: Thrower) {
  const thrown: string[] = [];
  const scene = new Scene(fight, fighter, fighter, (call) => {
    const numbers = thrower(call);
    thrown.push(`${notationOf(call.handful)}: ${numbers.join(", ")}`);
    return numbers;
  });
  let n = 0;
  unheard(() => {
    n = scene.number(node, scene.purposeOf(what, node));
  });
  if (thrown.length) tell(t("log_fight_rolls_for", { name: fighter.name, what, n, dice: thrown.join("; ") }));
  return n;
}

function orderingIn(fight: Fight): Task {
  const { order } = COMBAT.rules;
  const at = fight.fighters.findIndex(({ initiative }) => initiative === null);
  if (typeof order === "string" || at < 0) return { fighter: null, run: settleOrder };
  function run(now: Fight, thrower: Thrower) {
    const fighter = now.fighters[at];
    fighter.initiative = rollFor(now, fighter, { what: t("fight_initiative"), node: order as Node }, thrower);
  }
  return { fighter: at, run };
}

function settleOrder(fight: Fight, thrower: Thrower): void {
  const { order } = COMBAT.rules;
  const [anyone] = fight.fighters;
  const tossed = order === "sides" && new Scene(fight, anyone, anyone, thrower).number(ONE_OF_TWO, t("fight_toss"));
  const areFoesFirst = order === "foes first" || tossed === 2;
  const rank = ({ isFoe, initiative }: Fighter) =>
    typeof order === "string" ? Number(isFoe === areFoesFirst) : (initiative ?? 0);
  const places = upTo(fight.fighters.length);
  fight.order = places.toSorted((one, other) => rank(fight.fighters[other]) - rank(fight.fighters[one]));
}

function afterTurnIn(fight: Fight): Task {
  const { awaited } = fight.turn;
  if (!awaited) return { fighter: null, run: endTurn };
  const next = awaited.find((at) => !fight.fighters[at].isOut);
  if (next === undefined) return { fighter: null, run: nextTurn };
  return { fighter: next, run: (now, thrower) => runAfterSide(now, next, thrower) };
}

/** The next place in this round's order whose fighter stands, or -1. */
function laterPlace({ order, turn, fighters }: Fight): number {
  return order.findIndex((at, place) => place > turn.place && !fighters[at].isOut);
}

/** A side has had its turns when the round ends, or when one of the other side is next. */
function endTurn(fight: Fight): void {
  const { fighters, order, turn } = fight;
  const later = laterPlace(fight);
  const enemies = upTo(fighters.length).filter((at) => fighters[at].isFoe !== actorIn(fight).isFoe);
  const endsSide = later < 0 || enemies.includes(order[later]);
  turn.stage = "ended";
  turn.awaited = endsSide && COMBAT.rules.afterSide.length ? enemies : [];
}

function runAfterSide(fight: Fight, at: number, thrower: Thrower): void {
  const fighter = fight.fighters[at];
  fight.turn.awaited = fight.turn.awaited?.filter((other) => other > at) ?? [];
  tellUnder(t("log_fight_after_side", { name: fighter.name }), () => {
    runSteps(new Scene(fight, fighter, fighter, thrower), COMBAT.rules.afterSide, thrower);
  });
}

function nextTurn(fight: Fight): void {
  const later = laterPlace(fight);
  if (later < 0 || fight.round === 0) {
    fight.round += 1;
    tell(t("log_round", { n: fight.round }));
  }
  const place = later < 0 ? fight.order.findIndex((at) => !fight.fighters[at].isOut) : later;
  fight.turn = { place, stage: "starting", offer: null, underWay: null, awaited: null, whim: 0 };
}

function startTurn(fight: Fight, thrower: Thrower): void {
  const actor = actorIn(fight);
  const { eachTurn } = COMBAT.rules;
  fight.turn.stage = "offering";
  if (!eachTurn.length) return;
  tellUnder(t("log_fight_turn", { name: actor.name }), () => {
    if (!runSteps(new Scene(fight, actor, actor, thrower), eachTurn, thrower).skips || actor.isOut) return;
    fight.turn.stage = "ended";
    tell(t("log_fight_skips", { name: actor.name }));
  });
}

function makeOffer(fight: Fight, thrower: Thrower): void {
  const { turn } = fight;
  tellUnder(t("log_fight_looks", { name: actorIn(fight).name }), () => {
    turn.offer = offerFor(fight, thrower);
  });
  turn.whim ||= Math.random();
  turn.stage = turn.underWay && !turn.offer?.targets.length ? "ended" : "choosing";
}

/** One of an action's `times`. */
export function taking(fight: Fight, choice: Choice): Task {
  return { fighter: fight.order[fight.turn.place], run: (now, thrower) => take(now, choice, thrower) };
}

export function inWords(fight: Fight, { action, targets }: Choice): { what: string; names: string } {
  const names = listed(targets.map((at) => fight.fighters[at].name));
  return { what: profileOf(actorIn(fight)).actions[action].name, names };
}

function take(fight: Fight, choice: Choice, thrower: Thrower): void {
  const { turn } = fight;
  const actor = actorIn(fight);
  const action = profileOf(actor).actions[choice.action];
  const move = moveOf(actor, choice.action);
  const blanks = { name: actor.name, ...inWords(fight, choice) };
  tell(t(move.targets === "self" ? "log_uses" : "log_fight_acts", blanks));
  if (!turn.underWay) actor.used[choice.action] += 1;
  fight.hasHadAction = true;

  for (const target of choice.targets.map((at) => fight.fighters[at])) {
    if (actor.isOut || resultOf(fight)) break;
    const scene = new Scene(fight, actor, target, thrower, action);
    if (choice.targets.length > 1) scene.about(target.name);
    const { hasChanged } = runSteps(scene, move.steps, thrower);
    if (!hasChanged) tell(t("log_fight_nothing", { name: target.name }));
  }

  const timesDone = (turn.underWay?.timesDone ?? 0) + 1;
  const hasMore = timesDone < action.times;
  turn.underWay = hasMore ? { action: choice.action, timesDone } : null;
  turn.stage = hasMore ? "offering" : "ended";
  turn.offer = null;
  turn.whim = 0;
}

export function pass(fight: Fight): void {
  tell(t("log_passes", { name: actorIn(fight).name }));
  fight.turn.stage = "ended";
}

export function usesRealDice(fight: Fight, { fighter }: Task, realDice: RealDice): boolean {
  return realDice === "everyone" || (realDice === "party" && (fighter === null || !fight.fighters[fighter].isFoe));
}

export interface Trial {
  lines: string[];
  /** The answers that were used. */
  answered: Answer[];
  /** The first call that has no answer yet. */
  wanted: Call | null;
}

/** Tries a task on a copy of the fight. */
export function tryOut(fight: Fight, task: Task, answers: readonly Answer[]): Trial {
  const trial: Trial = { lines: [], answered: [], wanted: null };
  const next = typedIn(answers);
  trial.lines = toldApart(() => {
    try {
      task.run(JSON.parse(JSON.stringify(fight)), (call) => {
        const numbers = next(call);
        trial.answered.push(answers[trial.answered.length]);
        return numbers;
      });
    } catch (error) {
      if (!(error instanceof DiceWanted)) throw error;
      trial.wanted = error.call;
    }
  });
  return trial;
}

/** Does all that is due, until there is something to choose or to type. It pauses after a whole round of lost turns. */
export function proceed({ fight, realDice }: Table): void {
  if (!fight) return;
  const lastRound = fight.round + 1;
  for (let task = dueIn(fight); task && fight.round <= lastRound; task = dueIn(fight)) {
    if (usesRealDice(fight, task, realDice) && tryOut(fight, task, []).wanted) return;
    task.run(fight, thrownByPage);
  }
}
