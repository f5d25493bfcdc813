// What the game no longer has is set aside in a file, under `no_longer_in_game`, with the place that it came from.
// The rest of the file then passes `check`, and Import puts each thing back.

import { isMapping, keyed, listOf, refuse, textOf, wordOf } from "./values";

export const SET_ASIDE = "no_longer_in_game";
const DEEPEST = 20;

/** Marks a part of a file's data. `inItsPlace` is for a list whose places count, as the flower's do. */
export class Gone {
  constructor(
    readonly data: unknown,
    readonly inItsPlace?: string,
  ) {}
}

/** A number is a place in a list, from 1. So a key that is a number is written with a colon after it. */
type Path = (string | number)[];

interface SetAside {
  value: string;
  from: Path;
}

function partsOf(data: unknown): [string | number, unknown][] | null {
  if (Array.isArray(data)) return data.map((one, at) => [at + 1, one]);
  return isMapping(data) ? Object.entries(data) : null;
}

function everyValue(data: unknown, path: Path): SetAside[] {
  const parts = partsOf(data);
  if (parts) return parts.flatMap(([step, part]) => everyValue(part, [...path, step]));
  const from = path.map((step) => (typeof step === "string" && /^\d+$/.test(step) ? `${step}:` : step));
  return [{ value: String(data), from }];
}

/** The data without its Gone parts, and those parts. */
export function setAside(whole: object): [Record<string, unknown>, SetAside[]] {
  const aside: SetAside[] = [];
  function without(data: unknown, path: Path): unknown {
    if (data instanceof Gone) {
      aside.push(...everyValue(data.data, path));
      return data.inItsPlace;
    }
    const parts = partsOf(data);
    if (!parts) return data;
    const kept = parts
      .map(([step, part]) => [step, without(part, [...path, step])])
      .filter(([, part]) => part !== undefined);
    return Array.isArray(data) ? kept.map(([, part]) => part) : Object.fromEntries(kept);
  }
  return [without(whole, []) as Record<string, unknown>, aside];
}

export function withGonePutBack(data: Record<string, unknown>): Record<string, unknown> {
  let whole: unknown = data;
  for (const typed of listOf(data[SET_ASIDE])) {
    const { value, from } = keyed(typed, ["value", "from"], SET_ASIDE);
    const path = listOf(from).map((step) => wordOf(step, SET_ASIDE));
    if (!path.length || path.length > DEEPEST) refuse("import_wrong_form", { name: SET_ASIDE });
    whole = withValue(whole, path, textOf(value, SET_ASIDE));
  }
  return whole as Record<string, unknown>;
}

function withValue(data: unknown, [step, ...rest]: string[], value: string): unknown {
  if (step === undefined) return value;
  if (isMapping(data) || !/^[1-9]\d*$/.test(step)) {
    const mapping = isMapping(data) ? data : {};
    const key = step.replace(/^(\d+):$/, "$1");
    return { ...mapping, [key]: withValue(Object.hasOwn(mapping, key) ? mapping[key] : undefined, rest, value) };
  }
  const list = Array.isArray(data) ? data : listOf(data);
  const at = Number(step) - 1;
  // A word was taken out of its list, so it goes in between. A record stayed, and is filled in.
  return list.toSpliced(at, rest.length ? 1 : 0, withValue(list[at], rest, value));
}
