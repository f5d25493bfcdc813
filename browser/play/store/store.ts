// The one store. Each sheet, the tracker and the roller is a Save in it, under a key of its own, so that no tab
// writes over what another is working on. A change always starts from what the browser holds now.

import { applyPatches, enablePatches, type Patch, produce, produceWithPatches } from "immer";
import { parsed, storage } from "../../shared/storage";
import { toldBy } from "../rules/telling";

enablePatches();

const MOST_UNDOS = 100;
const MOST_LOGGED = 400;

/** `field` names what was being typed in, so that its letters make one step. */
export interface Step<Draft> {
  lines: string[];
  undo?: { patches: Patch[]; draft: Draft; field?: string };
}

/** A step that Undo has taken back, with the patches and the draft that make it again. */
export interface Undone<Draft> {
  step: Step<Draft>;
  patches: Patch[];
  draft: Draft;
}

/** `draft` is what is being entered. It is saved, and Undo brings it back, but a change to it is no step. */
export interface Saved<State, Draft> {
  state: State;
  draft: Draft;
  past: Step<Draft>[];
  /** The next for Redo is last. */
  future?: Undone<Draft>[];
  changedAt: number;
}

const listeners = new Set<() => void>();
/** What the browser would not keep. */
const unsaved = new Map<string, string>();
const lastRead = new Map<string, { json: string | null; saved: unknown }>();

function announce(): void {
  for (const listener of listeners) listener();
}

export function watch(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function hasNews(): boolean {
  return [...lastRead].some(([key, { json }]) => !unsaved.has(key) && storage.read(key) !== json);
}

export function followOtherTabs(): void {
  addEventListener("storage", announce);
  // A page that Back brings to life again has heard nothing in the meantime.
  addEventListener("pageshow", announce);
  document.addEventListener("visibilitychange", announce);
  // WebKit does not tell a page on disk of every other tab's change.
  if (location.protocol === "file:") setInterval(() => hasNews() && announce(), 1000);
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
}

export function isAllSaved(): boolean {
  return unsaved.size === 0;
}

export function keysFrom(prefix: string): string[] {
  return [...new Set([...storage.keys(), ...unsaved.keys()])].filter((key) => key.startsWith(prefix));
}

export class Save<State, Draft> {
  /** `open` makes a Saved of what is stored, which is null if nothing is. */
  constructor(
    readonly key: string,
    private readonly open: (stored: Saved<State, Draft> | null) => Saved<State, Draft>,
  ) {}

  read(): Saved<State, Draft> {
    const json = unsaved.get(this.key) ?? storage.read(this.key);
    if (lastRead.get(this.key)?.json !== json) {
      const stored = parsed(json) as Saved<State, Draft> | null;
      const saved = this.open(Array.isArray(stored?.past) ? stored : null);
      // Patches fit only the state that they were made for.
      const isStale = saved.future?.length && JSON.stringify(saved.state) !== JSON.stringify(stored?.state);
      lastRead.set(this.key, { json, saved: isStale ? { ...saved, future: [] } : saved });
    }
    return lastRead.get(this.key)?.saved as Saved<State, Draft>;
  }

  write(saved: Saved<State, Draft>): void {
    const whole = { ...saved, changedAt: Date.now() };
    const json = JSON.stringify(whole);
    // When room runs out, the past gives way to the present.
    const isKept = [whole, { ...whole, past: whole.past.slice(-1), future: [] }].some((kept) =>
      storage.write(this.key, JSON.stringify(kept)),
    );
    if (isKept) unsaved.delete(this.key);
    else unsaved.set(this.key, json);
    announce();
  }

  /** A move, which is logged as it tells, and can be undone. */
  change(move: (state: State, draft: Draft) => void, field?: string): void {
    const before = this.read();
    let lines: string[] = [];
    const [after, , inverse] = produceWithPatches(before, (next: Saved<State, Draft>) => {
      lines = toldBy(() => move(next.state, next.draft));
    });
    const patches = inverse.filter(({ path }) => path[0] === "state");
    const step = { lines, undo: { patches, draft: before.draft, field } };
    this.write(lines.length ? { ...after, past: withStep(before.past, step), future: [] } : after);
  }

  enter(change: (draft: Draft) => void): void {
    this.write(produce(this.read(), (next: Saved<State, Draft>) => void change(next.draft)));
  }

  undo(): void {
    const saved = this.read();
    const step = saved.past.at(-1);
    const undo = step?.undo;
    if (!step || !undo) return;
    const [before, , patches] = produceWithPatches(saved, (next: Saved<State, Draft>) => {
      applyPatches(next, undo.patches);
    });
    const future = [...(saved.future ?? []), { step, patches, draft: saved.draft }];
    this.write({ ...before, draft: undo.draft, past: saved.past.slice(0, -1), future });
  }

  redo(): void {
    const saved = this.read();
    const undone = saved.future?.at(-1);
    if (!undone) return;
    const past = [...saved.past, undone.step];
    this.write({
      ...applyPatches(saved, undone.patches),
      draft: undone.draft,
      past,
      future: saved.future?.slice(0, -1),
    });
  }
}

function withStep<Draft>(past: Step<Draft>[], step: Required<Step<Draft>>): Step<Draft>[] {
  const last = past.at(-1)?.undo;
  if (last && step.undo.field && last.field === step.undo.field) {
    const isNew = ({ path }: Patch) =>
      !last.patches.some((earlier) => earlier.op === "replace" && String(earlier.path) === String(path));
    const patches = [...step.undo.patches.filter(isNew), ...last.patches];
    return past.with(-1, { lines: step.lines, undo: { ...last, patches } });
  }
  const all = [...past, step].slice(-MOST_LOGGED);
  return all.map((one, at) => (at < all.length - MOST_UNDOS ? { lines: one.lines } : one));
}
