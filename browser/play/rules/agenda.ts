// What a move leaves to be done, in the order of Harmony's sim/loop.py. It stops wherever the players could react.

import { stands } from "./character";
import { choicesAt, pausedCue } from "./offers";
import { react } from "./powers";
import { endPlayersTurn, findNextTurn, suffer } from "./rounds";
import { type Fight, isDecided, type Table, type Task } from "./table";

/** They are done before anything that was planned earlier. */
export function plan(fight: Fight, ...tasks: Task[]): void {
  fight.agenda = [...tasks, ...(fight.agenda ?? [])];
}

/** Going down is a moment to react at, whether a blow, a spell or the GM's own hand did it. */
export function noticeFalls(table: Table, fight: Fight): void {
  const down = table.party.filter(({ who }) => !stands(who)).map(({ id }) => id);
  const fallen = down.filter((id) => !(fight.down ?? down).includes(id));
  fight.down = down;
  if (fallen.length) fight.hasHadFall = true;
  plan(fight, ...fallen.map((who): Task => ({ does: "offer", moments: ["down"], who })));
}

/** Every move in a fight ends with this. */
export function proceed(table: Table, fight: Fight, goal: string): void {
  for (;;) {
    noticeFalls(table, fight);
    const task = fight.agenda?.[0];
    const cue = pausedCue(table, goal);
    if (!task || task.does === "decide") return;
    if (cue) react(table, cue);
    if (cue && choicesAt(table, cue).length) return;
    skipTask(fight);
    if (task.does === "suffer") suffer(table, fight, task.who);
    if (task.does === "endTurn" && !isDecided(table, fight)) endPlayersTurn(table, fight, goal);
    if (task.does === "nextTurn") {
      fight.gmTurn += task.after;
      findNextTurn(table, fight, goal);
    }
  }
}

export function skipTask(fight: Fight): void {
  fight.agenda?.shift();
}
