// A run of steps, and the look at `out` that follows it.

import type { Node } from "../../../shared/rolls/tree";
import { t } from "../../game/words";
import { tell } from "../../rules/telling";
import { COMBAT, type Step } from "../data";
import type { Thrower } from "./dice";
import { type Fight, type Fighter, isField } from "./fight";
import { Scene } from "./values";

export interface Run {
  hasChanged: boolean;
  skips: boolean;
}

export function setTrack(fighter: Fighter, track: number, after: number): boolean {
  const before = fighter.tracks[track] ?? 0;
  if (after === before) return false;
  fighter.tracks[track] = after;
  tell(t("log_fight_track", { name: fighter.name, what: COMBAT.rules.tracks[track].name, before, after }));
  return true;
}

export function putOut(fight: Fight, fighter: Fighter): void {
  fighter.isOut = true;
  fight.hasHadFall ||= !fighter.isFoe;
  tell(t("log_fight_out", { name: fighter.name }));
}

export function passesOut(fight: Fight, fighter: Fighter, thrower: Thrower): boolean {
  const { out } = COMBAT.rules;
  return out !== null && new Scene(fight, fighter, fighter, thrower).about(fighter.name).holds(out);
}

export function runSteps(scene: Scene, steps: Step[], thrower: Thrower): Run {
  const { fight, me, target } = scene;
  const run = { hasChanged: false, skips: false };
  for (const step of steps) {
    if (step.test && !scene.holds(step.test)) continue;
    run.hasChanged = carryOut(step, scene) || run.hasChanged;
    run.skips = step.skips;
    if (step.skips || me.isOut) break;
  }
  for (const fighter of new Set([target, me])) {
    if (fighter.isOut || !passesOut(fight, fighter, thrower)) continue;
    putOut(fight, fighter);
    run.hasChanged = true;
  }
  return run;
}

/** Whether it changed anything. */
function carryOut(step: Step, scene: Scene): boolean {
  for (const [key, node] of step.lets) scene.name(key, node);
  const workedOut = (amounts: [number, Node][]) =>
    amounts.map(([track, node]) => [track, Math.max(0, scene.number(node, COMBAT.rules.tracks[track].name))]);
  const [losses, gains] = [workedOut(step.losses), workedOut(step.gains)];
  const fighter = scene[step.changes];
  if (step.says) tell(t("log_fight_says", { name: fighter.name, what: step.says.replace(/(?<!\p{P})$/u, ".") }));

  const after = fighter.tracks.map((value) => value ?? 0);
  for (const [track, amount] of losses) after[track] = Math.max(0, after[track] - amount);
  for (const [track, amount] of gains) {
    // The GM may have set it above its start, and a gain must not take that away.
    const most = isField(fighter, track) ? Math.max(fighter.full[track], after[track]) : Infinity;
    after[track] = Math.min(most, after[track] + amount);
  }
  const changes = after.map((value, track) => setTrack(fighter, track, value));

  const goesOut = step.putsOut && !fighter.isOut;
  if (goesOut) putOut(scene.fight, fighter);
  return goesOut || changes.includes(true) || step.says !== "";
}
