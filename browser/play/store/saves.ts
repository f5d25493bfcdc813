// The Saves that the tools keep, under the game's title.

import { GAME } from "../game/game";
import { fitted } from "../rules/flower";
import { findAdventure } from "../rules/journey";
import { findEncounter, type Member, type Table } from "../rules/table";
import { type Asked, type Draft, NO_DRAFT, type Thrown } from "./drafts";
import { oldCharacter, oldRoller, oldTracker } from "./format1";
import { keysFrom, Save, type Saved } from "./store";

export type TableSave = Save<Table, Draft>;
export type RollerSave = Save<Record<string, Thrown | undefined>, Record<string, Asked | undefined>>;

// The title comes last, so that no game's keys can be taken for another's.
const keyFor = (name: string) => `hexwright.2.${name}.${GAME.title}`;
const SHEETS = "hexwright.2.sheet-";
/** The one character that format 1 had room for. */
const OLD_SHEET = "first";

const NOTHING: Saved<Table, Draft> = {
  state: { party: [], fight: null, journey: null },
  draft: NO_DRAFT,
  past: [],
  changedAt: 0,
};

/** The game may have been edited since this was saved. */
function inTodaysGame(saved: Saved<Table, Draft>): Saved<Table, Draft> {
  const { party, fight, journey } = saved.state;
  const state = {
    party: party.map((member) => ({ ...member, who: { ...member.who, flower: fitted(member.who.flower) } })),
    fight: findEncounter(fight?.encounter) ? fight : null,
    journey: findAdventure(journey?.adventure) ? journey : null,
  };
  const isAsItWas = JSON.stringify(state) === JSON.stringify(saved.state);
  return isAsItWas ? saved : { ...saved, state, draft: NO_DRAFT, past: saved.past.map(({ lines }) => ({ lines })) };
}

export const tracker: TableSave = new Save(keyFor("tracker"), (stored) =>
  inTodaysGame(stored ?? oldTracker() ?? NOTHING),
);
export const roller: RollerSave = new Save(keyFor("roller"), (stored) => stored ?? oldRoller());

export function sheet(id: string): TableSave {
  return new Save(keyFor(`sheet-${id}`), (stored) =>
    inTodaysGame(stored ?? (id === OLD_SHEET ? oldCharacter() : null) ?? NOTHING),
  );
}

export interface Sheet {
  id: string;
  member: Member;
  changedAt: number;
}

export function everySheet(): Sheet[] {
  const ids = keysFrom(SHEETS).map((key) => key.slice(SHEETS.length).split(".")[0]);
  return [...new Set([OLD_SHEET, ...ids])].flatMap((id) => {
    const { state, changedAt } = sheet(id).read();
    return state.party.map((member) => ({ id, member, changedAt }));
  });
}

/** Returns its id. */
export function addSheet(member: Member, line: string, step: number | null = null): string {
  const id = Math.random().toString(36).slice(2, 8) + Date.now().toString(36).slice(-3);
  const state = { ...NOTHING.state, party: [{ ...member, id: 0 }] };
  sheet(id).write({ state, draft: { ...NO_DRAFT, step }, past: [{ lines: [line] }], changedAt: 0 });
  return id;
}

/** An empty Save stays, so that format 1's character does not come back. */
export function deleteSheet(id: string): void {
  sheet(id).write(NOTHING);
}
