// Labels in the game's own words, as builder/views/terms.py makes them.

import { GAME } from "./game";

const NUMBERED: Record<string, string> = { 1: "_one", 2: "_two" };

export function t(label: string, blanks: Record<string, string | number> = {}): string {
  const text = GAME.terms[label + (NUMBERED[blanks.n] ?? "")] ?? GAME.terms[label];
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(blanks[name] ?? GAME.terms[name] ?? whole));
}

/** The label of a Facet or a Goal. */
export function called(name: string): string {
  return Object.hasOwn(GAME.names, name) ? GAME.names[name] : name;
}

export function listed(words: readonly (string | number)[], joiner: "and" | "or" = "and"): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${t(joiner)} ${words.at(-1)}` : words.join("");
}
