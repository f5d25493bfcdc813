// The one Save of a combat game's tracker. It has a key of its own, apart from Harmony's tracker.

import { keepHome, keyFor } from "../store/homes";
import { Save, type Saved } from "../store/store";
import type { Lineup } from "./data";
import type { Answer } from "./rules/dice";
import type { Fight, Table } from "./rules/fight";
import { proceed } from "./rules/turns";

/** What is being entered for the next move. */
export interface Entering {
  /** Null leaves the choice to the suggestion. */
  action: number | null;
  target: number | null;
  answers: Answer[];
  typed: string;
}

export interface Draft extends Entering {
  /** The encounter that is picked, by its id. It is empty for a fight of the GM's own. */
  encounter: string | null;
  /** Null until it differs from the encounter's. */
  lineup: Lineup | null;
  notes: string;
}

export const NOTHING_ENTERED: Entering = { action: null, target: null, answers: [], typed: "" };

const NOTHING: Saved<Table, Draft> = {
  state: { fight: null, realDice: "nobody" },
  draft: { ...NOTHING_ENTERED, encounter: null, lineup: null, notes: "" },
  past: [],
  changedAt: 0,
};

class CombatSave extends Save<Table, Draft> {
  override write(saved: Saved<Table, Draft>): void {
    super.write(saved);
    keepHome();
  }
}

export const save = new CombatSave(keyFor("combat"), (stored) => stored ?? NOTHING);

export function enter(values: Partial<Draft>): void {
  save.enter((draft) => Object.assign(draft, values));
}

/** Makes a move, and plays out all that follows from it. */
export function play(move: (table: Table, draft: Draft) => void): void {
  save.change((table, draft) => {
    move(table, draft);
    proceed(table);
    Object.assign(draft, NOTHING_ENTERED);
  });
}

/** Another tab may have ended the fight meanwhile. */
export function playInFight(move: (fight: Fight) => void): void {
  play(({ fight }) => fight && move(fight));
}
