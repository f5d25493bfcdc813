// Labels in the game's own words, as builder/views/terms.py makes them.

const NUMBERED: Record<string, string> = { 1: "_one", 2: "_two" };

export type Words = ReturnType<typeof wordsFrom>;

export function wordsFrom(terms: Record<string, string>) {
  function t(label: string, blanks: Record<string, string | number> = {}): string {
    const text = terms[label + (NUMBERED[blanks.n] ?? "")] ?? terms[label];
    return text.replace(/\{(\w+)\}/g, (whole, name) => String(blanks[name] ?? terms[name] ?? whole));
  }

  function listed(words: readonly (string | number)[], joiner: "and" | "or" = "and"): string {
    return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${t(joiner)} ${words.at(-1)}` : words.join("");
  }

  return { t, listed };
}
