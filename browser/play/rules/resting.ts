// What time gives back.

import type { Milestone } from "../game/data";
import { RULES } from "../game/game";
import { changeTrack } from "./changes";
import { powerAt } from "./effects";
import type { Member } from "./table";

function restoreUses(member: Member, ...periods: string[]): void {
  for (const address of Object.keys(member.used)) {
    if (periods.includes(powerAt(address)?.uses?.per ?? "encounter")) delete member.used[address];
  }
}

export function leaveEncounter(member: Member): void {
  restoreUses(member, "round", "encounter");
  Object.assign(member, {
    actions: 1,
    actionsSaved: 0,
    hasActed: false,
    blocked: [],
    penalty: 0,
    ongoing: 0,
    magicSpent: 0,
    usedThisRound: {},
    working: [],
  });
}

export function restANight(member: Member): void {
  leaveEncounter(member);
  changeTrack(member, "health", RULES.restHealth);
  changeTrack(member, "magic", RULES.magic);
}

/** A game without Seasons keeps no history. */
export function endArc(member: Member, step: Milestone | null): void {
  leaveEncounter(member);
  restoreUses(member, "arc", ...(step?.finale ? ["season"] : []));
  member.who.marked_keys = [];
  if (step) member.who.history.push(step);
}
