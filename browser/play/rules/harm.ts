// An action's damage or drain, where that is dice.

import { present } from "../../shared/lists";
import type { Action, HarmDice } from "../game/data";
import { t } from "../game/words";
import { tell } from "./telling";

export type Harm = "damage" | "drain";

/** What the GM has said of one action: the totals of real dice, and by a member's id the item that gets its dots. */
export type Said = Partial<Record<Harm | number, string>>;

export function rolledHarms(action: Action): [Harm, HarmDice][] {
  const harms: Harm[] = ["damage", "drain"];
  return present(harms.map((harm) => typeof action[harm] !== "number" && [harm, action[harm]]));
}

function totalIn(typed: string): number {
  const digits = typed.normalize("NFKC").trim();
  return /^\d+$/.test(digits) ? Number(digits) : Number.NaN;
}

/** Nothing is wrong with a blank, which leaves the roll to the tracker. */
export function problemWith(typed: string | undefined, { dice, totals }: HarmDice): string | false {
  const isPossible = !typed?.trim() || totals.includes(totalIn(typed));
  return !isPossible && t("not_a_total", { what: dice, low: totals[0], high: totals[totals.length - 1] });
}

export function isSaidWrongly(action: Action, said: Said): boolean {
  return rolledHarms(action).some(([harm, dice]) => problemWith(said[harm], dice));
}

function thrown({ totals, chances }: HarmDice): number {
  let left = Math.random();
  const at = chances.findIndex((chance) => {
    left -= chance;
    return left < 0;
  });
  // Rounding may leave a trace, and then -1 stands for the last.
  return totals.at(at) ?? 0;
}

/** It is rolled once, however many the action hits. */
export function amountOfHarm(action: Action, harm: Harm, said: Said): number {
  const amount = action[harm];
  if (typeof amount === "number") return amount;
  const typed = said[harm]?.trim();
  const n = typed ? totalIn(typed) : thrown(amount);
  tell(t(`log_rolled_${harm}`, { what: amount.dice, n }));
  return n;
}
