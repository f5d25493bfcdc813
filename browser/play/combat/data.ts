// The game's combat, as builder/systems/combat/play_data/ writes it. That system's model/rules.py has the meanings.

import type { Node } from "../../shared/rolls/tree";
import { GAME } from "../game/game";

export type Whose = "me" | "target";
export type Fact = "round" | "foe" | "allies" | "fallen" | "enemies";

/** What a name in an expression stands for. */
export type Meaning = { label: string } & (
  | { is: "track"; whose: Whose; track: number; isFull: boolean }
  | { is: "field"; whose: Whose | "action"; key: string }
  | { is: "let"; key: string }
  | { is: "fact"; whose: Whose; fact: Fact }
  /** A part that stands twice in its expression, and is worked out once. The second has no `tree`. */
  | { is: "shared"; key: string; tree: Node | null }
);

export interface Track {
  key: string;
  name: string;
  formerKeys: string[];
}

export interface Step {
  test: Node | null;
  lets: [string, Node][];
  losses: [number, Node][];
  gains: [number, Node][];
  changes: Whose;
  putsOut: boolean;
  skips: boolean;
  says: string;
}

export interface Move {
  targets: "enemy" | "enemies" | "ally" | "self";
  when: Node | null;
  prefer: Node | null;
  steps: Step[];
}

export interface Rules {
  tracks: Track[];
  toll: number[];
  out: Node | null;
  order: "party first" | "foes first" | "sides" | Node;
  eachTurn: Step[];
  afterSide: Step[];
  moves: Move[];
  /** By the key of each name in the trees. */
  meanings: Record<string, Meaning>;
  /** Whether anything looks at dice one by one, as `highest` does. */
  looksAtDice: boolean;
  digest: string;
}

export interface Action {
  name: string;
  move: number;
  times: number;
  uses: number | null;
  values: Record<string, Node>;
}

interface Entry {
  id: string;
  name: string;
  url: string;
  aliases: string[];
  /** What a record calls it: its name, unless something else has that too. */
  word: string;
}

/** An entry that can fight. */
export interface Profile extends Entry {
  address: string;
  kind: string;
  /** The label of its kind. */
  group: string;
  values: Record<string, Node>;
  actions: Action[];
  /** It changes with `values` and `actions`. */
  digest: string;
}

/** Addresses, one for each copy. */
export interface Lineup {
  party: string[];
  foes: string[];
}

export interface Encounter extends Entry, Lineup {
  text: string;
}

export interface CombatData {
  rules: Rules;
  profiles: Profile[];
  encounters: Encounter[];
  party: string[];
  mostFighters: number;
  mostInParty: number;
}

/** Only for a game that `hasCombat`. */
export const COMBAT = GAME.combat as CombatData;
export const hasCombat = Boolean(GAME.combat);
