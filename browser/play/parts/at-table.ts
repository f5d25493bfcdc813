// How a component reads and changes the Table that it is drawn for.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Character } from "../game/data";
import { t } from "../game/words";
import { actorIn, canAct } from "../rules/acting";
import { noticeFalls, proceed } from "../rules/agenda";
import { nameFor } from "../rules/character";
import { sceneOf } from "../rules/journey";
import { NO_ROLL } from "../rules/rolls";
import { encounterOf, type Member, type Table } from "../rules/table";
import { tell } from "../rules/telling";
import type { Draft } from "../store/drafts";
import type { TableSave } from "../store/saves";

/** It is wrapped anew at each drawing, so that every component follows a change. */
export const AtTable = createContext({} as { save: TableSave });

/** The Goal that the party is working toward. */
function goalIn(table: Table, draft: Draft): string {
  const goals = table.fight ? encounterOf(table.fight).goals.map(({ name }) => name) : [];
  const progress = (name: string) => table.fight?.progress[name] ?? 0;
  const wanted = [
    draft.goal,
    sceneOf(table.journey)?.goal,
    ...goals.toSorted((one, other) => progress(other) - progress(one)),
  ];
  return wanted.find((name) => goals.includes(name ?? "")) ?? "";
}

/** In the players' turn, the member whom the roll that is being entered belongs to. */
function rollerIn(table: Table, draft: Draft): number | null {
  const actor = table.fight?.gmTurn === 0 ? actorIn(table, draft.actor) : undefined;
  return actor && canAct(actor) ? actor.id : null;
}

export function useTable() {
  const { save } = useContext(AtTable);
  const { state: table, draft } = save.read();

  /** Makes a move, and plays out all that follows from it. */
  function play(move: (table: Table, draft: Draft) => void, field?: string): void {
    save.change((next, entered) => {
      const roller = rollerIn(next, entered);
      if (next.fight) noticeFalls(next, next.fight);
      move(next, entered);
      if (next.fight) proceed(next, next.fight, goalIn(next, entered));
      if (rollerIn(next, entered) !== roller) entered.roll = NO_ROLL;
    }, field);
  }

  return { save, table, draft, goal: goalIn(table, draft), play };
}

export function useMember({ id }: Member) {
  const atTable = useTable();

  function change(move: (member: Member, table: Table, draft: Draft) => void, field?: string): void {
    atTable.play((table, draft) => {
      const member = table.party.find((one) => one.id === id);
      if (member) move(member, table, draft);
    }, field && `${id} ${field}`);
  }

  /** A change to what is written on the sheet. Letters typed into one `field` make one step. */
  function edit(what: string, write: (who: Character) => void, field?: string): void {
    change(({ who }) => {
      write(who);
      tell(t("log_edit", { name: nameFor(who), what }));
    }, field);
  }

  return { ...atTable, change, edit };
}
