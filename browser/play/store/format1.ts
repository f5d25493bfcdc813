// What format 1 saved: for each tool, a list of whole states with the newest first. It is read, and never changed.

import { present } from "../../shared/lists";
import { parsed, storage } from "../../shared/storage";
import type { Character } from "../game/data";
import { t } from "../game/words";
import { newCharacter } from "../rules/character";
import { findEncounter, newMember, type Table } from "../rules/table";
import { type Asked, type Draft, NO_DRAFT, type Thrown, USUAL_ASKED } from "./drafts";
import type { Saved } from "./store";

interface OldFight {
  encounter: string;
  round: number;
  /** Those that the GM had left. */
  turns: number;
  pool: number;
  challenge: number;
  progress: Record<string, number>;
  party: { name: string; health: number; magic: number; blocked: string[] }[];
}

interface OldRoller {
  dice: number;
  needed: number;
  yang: number;
  yin: number;
  key: boolean;
  faces: Record<string, number[] | undefined>;
}

function oldStates<State>(title: string, tool: string): State[] {
  const states = parsed(storage.read(`hexwright.1.${title}.${tool}`));
  return Array.isArray(states) ? states : [];
}

function withPast([now, ...earlier]: { state: Table; draft: Draft }[]): Saved<Table, Draft> | null {
  const past = earlier.reverse().map(({ state, draft }) => ({
    lines: [t("log_earlier")],
    undo: { patches: [{ op: "replace" as const, path: ["state"], value: state }], draft },
  }));
  return now ? { ...now, past, changedAt: 1 } : null;
}

export function oldCharacter(title: string): Saved<Table, Draft> | null {
  const states = oldStates<{ who: Character | null; step: number | null }>(title, "character").map(
    ({ who, step }) =>
      who && {
        state: { party: [newMember(0, { ...newCharacter(), ...who })], fight: null, journey: null },
        draft: { ...NO_DRAFT, step },
      },
  );
  return withPast(present(states));
}

function tableOf({ party, turns, ...fight }: OldFight): Table {
  const members = party.map(({ blocked, ...own }, id) => ({
    ...newMember(id, { ...newCharacter(), ...own }),
    blocked,
  }));
  const gmTurn = turns && Math.max(1, (findEncounter(fight.encounter)?.stages[0].turns ?? 0) - turns + 1);
  return {
    party: members,
    fight: { ...fight, gmTurn, turnsLost: 0, taken: {}, isOutOfTime: false, before: [] },
    journey: null,
  };
}

export function oldTracker(title: string): Saved<Table, Draft> | null {
  const fights = present(oldStates<{ fight: OldFight | null }>(title, "tracker").map(({ fight }) => fight));
  return withPast(fights.map((fight) => ({ state: tableOf(fight), draft: NO_DRAFT })));
}

export function oldRoller(title: string): Saved<Record<string, Thrown | undefined>, Record<string, Asked | undefined>> {
  const [old] = oldStates<OldRoller>(title, "roller");
  if (!old) return { state: {}, draft: {}, past: [], changedAt: 0 };
  const { dice, yang, yin } = old.faces;
  const typed = (...sides: (number[] | undefined)[]) => sides.map((faces) => faces?.join(" ") ?? "");
  const asked = (count: number) => ({ ...USUAL_ASKED, moreDice: count - USUAL_ASKED.facet });
  const state = {
    pool: dice && { faces: [dice], key: false },
    elemental: yang && yin && { faces: [yang, yin], key: old.key },
  };
  const draft = {
    pool: { ...asked(old.dice), needed: old.needed, typed: typed(dice) },
    elemental: { ...asked(old.yang), facing: old.yin, key: old.key, typed: typed(yang, yin) },
  };
  return { state, draft, past: [], changedAt: 0 };
}
