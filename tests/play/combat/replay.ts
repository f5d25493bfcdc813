// Plays one of the simulator's fights by the tracker's rules, with its dice typed in.

import { COMBAT } from "../../../browser/play/combat/data";
import { allowedFor, carefulPick, choiceIn, moveOf } from "../../../browser/play/combat/rules/choices";
import { type Answer, notationOf, typedIn } from "../../../browser/play/combat/rules/dice";
import { actorIn, type Fight, newFight, resultOf, tollOf } from "../../../browser/play/combat/rules/fight";
import { dueIn, pass, type Task, taking, tryOut } from "../../../browser/play/combat/rules/turns";
import { toldBy } from "../../../browser/play/rules/telling";

interface Script {
  encounter: string;
  /** The faces of each throw. */
  throws: number[][];
  /** For each run of a move's steps: the fighter, the action and the target. */
  runs: [number, number, number][];
  /** Whether the party picks with care, and whether the foes do. */
  careful: [boolean, boolean];
  rounds: number;
}

export default function replay({ encounter, throws, runs, careful, rounds }: Script) {
  const chosen = COMBAT.encounters.find(({ id }) => id === encounter);
  if (!chosen) throw new Error(`the tracker has no ${encounter}`);
  const fight = newFight(chosen, chosen);
  const [turns, lines]: [unknown[], string[]] = [[], []];
  const state = () => fight.fighters.map(({ tracks, isOut }) => [[...tracks], isOut]);

  /** As the page does it: the task is tried again with each answer, until it wants no more. */
  function carryOut(task: Task) {
    const answers: Answer[] = [];
    for (let trial = tryOut(fight, task, []); trial.wanted; trial = tryOut(fight, task, answers)) {
      const numbers = throws.shift();
      if (!numbers || trial.answered.length < answers.length)
        throw new Error(
          `no dice fit ${trial.wanted.purpose}, after: ${[...lines, ...trial.lines].slice(-8).join(" ")}`,
        );
      answers.push({ notation: notationOf(trial.wanted.handful), numbers });
    }
    lines.push(...toldBy(() => task.run(fight, typedIn(answers))));
  }

  const made: number[][] = [];
  for (let due = dueIn(fight); due || !resultOf(fight); due = dueIn(fight)) {
    const { turn } = fight;
    const choice = due ? null : choiceFor(fight, runs[made.length]?.[2], careful);
    const before = state();
    if (due) carryOut(due);
    else if (!choice) pass(fight);
    else {
      const actor = fight.order[turn.place];
      carryOut(taking(fight, choice));
      // One who goes out in the middle of a blast reaches no more of its targets.
      const isCutShort = (at: number) => at > 0 && actorIn(fight).isOut && runs[made.length + at]?.[0] !== actor;
      made.push(...choice.targets.filter((_, at) => !isCutShort(at)).map((target) => [actor, choice.action, target]));
    }
    if (fight.round > rounds) break;
    if (fight.turn !== turn) turns.push([fight.round, fight.order[fight.turn.place], before]);
  }
  const ending = { result: resultOf(fight) ?? "stalemate", rounds: Math.min(rounds, fight.round), state: state() };
  return { order: fight.order, turns, runs: made, ending, toll: tollOf(fight), unthrown: throws, lines };
}

/** The tracker's own suggestion, but for a target that the simulator picked by chance. */
function choiceFor(fight: Fight, target: number, careful: Script["careful"]) {
  const suggested = choiceIn(fight, null, null);
  const actor = actorIn(fight);
  if (!suggested || moveOf(actor, suggested.action).targets === "enemies") return suggested;
  const allowed = allowedFor(fight, suggested.action);
  if (!allowed.includes(suggested.targets[0])) throw new Error(`${actor.name} is given a target against the rules`);
  if (!careful[Number(actor.isFoe)]) return allowed.includes(target) ? choiceIn(fight, null, target) : suggested;
  return actor.isFoe ? choiceIn(fight, null, carefulPick(fight, suggested.action, allowed)) : suggested;
}
