// The small changes that many moves are made of. Each tells of itself.

import { toggled } from "../../shared/lists";
import { FIGHTS, HAS, RULES } from "../game/game";
import { called, t } from "../game/words";
import { assistPool, isMarked, nameFor, stands, today } from "./character";
import { type Fight, type Member, stageOf, type Table } from "./table";
import { tell } from "./telling";

export type Track = "health" | "magic";

export function changeTrack(member: Member, track: Track, by: number): void {
  const { who } = member;
  const [before, stood] = [who[track], stands(who)];
  who[track] = Math.max(0, Math.min(RULES[track], before + by));
  if (who[track] === before) return;
  tell(t("log_change", { what: `${nameFor(who)}, ${t(track)}`, before, after: who[track] }));
  if (stood && !stands(who)) tell(t("log_down", { name: nameFor(who) }));
  if (!stands(who) || (track === "health" && by > 0)) member.ongoing = 0;
}

export function standUp(member: Member, amount: number): void {
  for (const track of ["health", "magic"] as const) {
    if (!member.who[track]) changeTrack(member, track, amount);
  }
}

export function changeAssist({ who }: Member, by: number): void {
  const [pool, before] = [assistPool(who), who.assist];
  who.assist = Math.max(0, Math.min(pool?.track ?? 0, before + by));
  if (who.assist === before) return;
  tell(t("log_change", { what: `${nameFor(who)}, ${t("assist_pool")}`, before, after: who.assist }));
  if (who.assist === pool?.track) tell(`${t("log_track_full")} ${pool.consequence}`);
}

export function changePool(fight: Fight, pool: "pool" | "challenge", by: number): void {
  const before = fight[pool];
  fight[pool] = Math.max(0, before + by);
  const what = t(pool === "pool" ? "advantage_pool" : "challenge_pool");
  if (fight[pool] !== before) tell(t("log_change", { what, before, after: fight[pool] }));
}

export function changeProgress(table: Table, fight: Fight, goal: string, by: number): void {
  const [before, stage] = [fight.progress[goal] ?? 0, stageOf(table, fight)];
  fight.progress[goal] = Math.max(0, Math.min(FIGHTS.advances, before + by));
  tell(t("log_progress", { name: called(goal), n: fight.progress[goal], total: FIGHTS.advances }));
  const now = stageOf(table, fight);
  if (now !== stage && now.name) tell(`${t("log_phase", { name: now.name })} ${now.text}`.trim());
}

export function toggleKeyWord(member: Member, word: string): void {
  const { who } = member;
  const marked = today(who).key.filter((one) => isMarked(who, one));
  who.marked_keys = toggled(marked, word);
  tell(t(isMarked(who, word) ? "log_marks" : "log_unmarks", { name: nameFor(who), word }));
  if (who.marked_keys.length < HAS.key || !isMarked(who, word)) return;
  changeTrack(member, "magic", RULES.magic);
  if (who.signature_spell) tell(t("log_signature", { name: who.signature_spell }));
}
