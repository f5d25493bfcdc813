// Where a fight's dice come from: the page throws them, or someone types what fell on the table.

import { sum } from "../../../shared/lists";
import { anyOf } from "../../../shared/random";
import { dieShown } from "../../../shared/rolls/explaining";
import { type Handful, keptOf, throwHandful } from "../../../shared/rolls/handfuls";
import { listed, t } from "../../game/words";

/** Dice that the rules call for. */
export interface Call {
  handful: Handful;
  /** What they are for, such as "Damage". */
  purpose: string;
  /** Something may look at them one by one, so their total is not enough. */
  needsFaces: boolean;
}

/** Gives the faces as they fell, with rerolls and explosions; or, where it `takesTotal`, one number. */
export type Thrower = (call: Call) => number[];

/** What was typed for a call. */
export interface Answer {
  notation: string;
  numbers: number[];
}

/** Stops a move until these dice have been typed. */
export class DiceWanted extends Error {
  constructor(readonly call: Call) {
    super("dice are wanted");
  }
}

export function notationOf({ count, sides, reroll, explodes, keep, keepsLowest }: Handful): string {
  const rerolls = reroll === undefined ? "" : `r${reroll}`;
  const keeps = keep === undefined ? "" : `${keepsLowest ? "kl" : "kh"}${keep}`;
  return `${count === 1 ? "" : count}${t("die_letter")}${sides}${rerolls}${explodes ? "!" : ""}${keeps}`;
}

export function thrownByPage({ handful }: Call): number[] {
  const fallen: number[] = [];
  throwHandful(handful, (faces) => fallen[fallen.push(anyOf(faces)) - 1]);
  return fallen;
}

/** An answer that no longer fits its call is asked for again. */
export function typedIn(answers: readonly Answer[]): Thrower {
  let used = 0;
  return (call) => {
    const answer = answers[used++];
    if (answer?.notation !== notationOf(call.handful) || faultIn(answer.numbers, call)) throw new DiceWanted(call);
    return answer.numbers;
  };
}

export function takesTotal({ handful, needsFaces }: Call): boolean {
  return handful.count > 1 && !handful.explodes && !needsFaces;
}

function isTotal(numbers: number[], call: Call): boolean {
  return numbers.length === 1 && takesTotal(call);
}

/** Why these numbers cannot be what the dice showed. */
export function faultIn(numbers: number[], call: Call): string | null {
  const { count, keep = count, faces } = call.handful;
  const dice = notationOf(call.handful);
  const [low, high] = [Math.min(...faces), Math.max(...faces)];
  if (isTotal(numbers, call)) {
    const kept = Math.max(0, Math.min(count, keep));
    const isPossible = low * kept <= numbers[0] && numbers[0] <= high * kept;
    return isPossible ? null : t("fight_bad_total", { dice, low: low * kept, high: high * kept });
  }
  const stray = numbers.find((number) => !faces.includes(number));
  if (stray !== undefined) return t("fight_bad_face", { dice: t("die_letter") + call.handful.sides, face: stray });
  let due = 0;
  throwHandful(call.handful, () => numbers[due++] ?? low);
  return due === numbers.length ? null : t("dice_due", { n: due, total: numbers.length });
}

/** Gives the dice that count, and a line for the log. */
export function readDice(numbers: number[], call: Call): { kept: number[]; line: string } {
  const blanks = { what: call.purpose, dice: notationOf(call.handful) };
  if (isTotal(numbers, call)) return { kept: numbers, line: t("log_fight_total", { ...blanks, n: numbers[0] }) };
  let used = 0;
  const dice = throwHandful(call.handful, () => numbers[used++]);
  const kept = keptOf(dice);
  const shown = { ...blanks, faces: listed(dice.map(dieShown)), n: sum(kept) };
  const hasTotal = dice.length > 1 && !call.needsFaces;
  return { kept, line: t(hasTotal ? "log_fight_dice_total" : "log_fight_dice", shown) };
}
