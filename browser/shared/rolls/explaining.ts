// A throw, in the words of `hexwright roll`.

import { present, sum } from "../lists";
import type { Words } from "../words";
import { isTest } from "./evaluating";
import type { Die } from "./handfuls";
import type { Throw } from "./throwing";

export function dieShown({ rerolled, rolls }: Die): string {
  return rerolled === null ? rolls.join("+") : `${rerolled}→${rolls.join("+")}`;
}

export function explainThrow(thrown: Throw, { t, listed }: Words): string[] {
  const { roll, brought, pools, values, total, result, points } = thrown;
  const several = new Set(pools.map(({ key }) => key)).size > 1;
  const poolSteps = pools.flatMap(({ sides, dice, key }) => {
    const kept = dice.filter((die) => die.kept).map(({ rolls }) => sum(rolls));
    const label = several && roll.labels.find(([named]) => named === key)?.[1];
    const notation = `${dice.length}${t("die_letter")}${sides}${label ? ` (${label})` : ""}`;
    return [
      t("own_shows", { notation, faces: listed(dice.map(dieShown)) || t("nothing") }),
      kept.length < dice.length && t("own_keeps", { faces: listed(kept) || t("nothing") }),
    ];
  });
  const valueSteps = roll.labels.map(([key, what], at) => {
    const value = at === 0 && roll.showsTotal ? total : values[at];
    if (typeof value !== "number" || Number.isNaN(value)) return "";
    return t(what ? "own_value" : "own_total", {
      what,
      value: isTest(roll.names[key]) ? t(value ? "yes" : "no") : value,
    });
  });
  return present([
    brought.length && t("own_brought", { values: listed(roll.inputs.map(({ name }, at) => `${name} ${brought[at]}`)) }),
    ...poolSteps,
    ...valueSteps,
    points !== null && t("own_points", { n: points }),
    result !== null && t("own_result", { what: result }),
  ]);
}

export function verdictOf({ roll, total, result, points }: Throw, { t }: Words): string {
  const number = points === null ? roll.showsTotal && String(total) : t("own_points", { n: points });
  return result && number ? `${result} (${number.replace(/\.$/, "")})` : result || number || "";
}
