// A finished fight, as an entry for playtests.yaml.

import { unique } from "../../shared/lists";
import { YAML } from "../files/yaml";
import { findEncounter } from "./finding";
import { type Fight, profileOf, resultOf, sideOf, tollOf } from "./rules/fight";

/** A list of one entry, so that it can go at the end of a file that has others. */
export function recordYaml(fight: Fight, notes: string): string {
  const [party, foes] = [false, true].map((isFoe) => sideOf(fight, isFoe).map((one) => profileOf(one).word));
  const counts = unique(foes).map((word) => [word, foes.filter((other) => other === word).length]);
  const record = {
    encounter: findEncounter(fight.encounter)?.word,
    // The foes are always named, so that the record stays true when the encounter is tuned.
    foes: Object.fromEntries(counts),
    party,
    won: resultOf(fight) === "won",
    rounds: Math.max(1, fight.round),
    toll: fight.beganHurt ? undefined : Math.round(100 * tollOf(fight)),
    down: fight.hasHadFall,
    date: fight.date,
    version: fight.version || undefined,
    text: notes.trim() || undefined,
  };
  return YAML.dump([record], { flowLevel: 2, lineWidth: -1, skipInvalid: true });
}

export function recordFileName(fight: Fight): string {
  return `${fight.date}-${fight.encounter ?? "fight"}.yaml`;
}
