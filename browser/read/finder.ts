// Finds pages by their words, forgiving typos, plurals, accents and punctuation.

import MiniSearch, { type Query } from "minisearch";
import { unique } from "../shared/lists";
import type { Indexed } from "./site-index";
import { formsOf, isUnspaced, pluralOf, wordsIn } from "./words";

const MOST = 30;
const SHORTEST_WITH_TYPO = 4;

export interface Found {
  page: Indexed;
  /** The words of the page, or their other forms, that matched. */
  terms: string[];
}

function either(...queries: Query[]): Query {
  return { queries, combineWith: "OR" };
}

function wordsOf(text: string): string[] {
  return wordsIn(text).map(({ word }) => word);
}

/** The word with each pair of neighbouring letters swapped. */
function swapsOf(word: string): string[] {
  return [...word].slice(1).map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
}

export function finderFor(pages: Indexed[], language: string): (query: string) => Found[] {
  const forms = (word: string) => formsOf(word, language);
  /** A name is also filed under its plural, so that "wolvs" is one letter from what finds Wolf. */
  const nameForms = (word: string) => unique([...forms(word), pluralOf(word, language)]);

  const index = new MiniSearch({
    fields: ["title", "kind", "text"],
    tokenize: (text) => wordsIn(text, true).map(({ word }) => word),
    processTerm: (word, field) => (field === "title" ? nameForms(word) : forms(word)),
    searchOptions: { tokenize: (word) => [word], processTerm: (word) => word, boost: { title: 8, kind: 0.3 } },
  });
  index.addAll(pages.map((page, id) => ({ ...page, id })));

  function withTypo(word: string, edits: number): Query {
    const longEnough = forms(word).filter((form) => form.length >= SHORTEST_WITH_TYPO);
    return either(...swapsOf(word).flatMap(forms), { queries: longEnough, combineWith: "OR", fuzzy: edits });
  }

  /** A word is taken for a typo only if no page has it as it is, and for two only if one finds nothing. */
  function askingFor(word: string, isLast: boolean): Query {
    if (isUnspaced(word)) return word;
    const readings: Query[] = [either({ queries: [word], prefix: isLast || word.length > 3 }, ...forms(word))];
    if (word.length >= SHORTEST_WITH_TYPO) readings.push(withTypo(word, 1));
    if (word.length > 6) readings.push(withTypo(word, 2));
    return readings.find((reading) => index.search(reading).length) ?? word;
  }

  /** What is called just that comes first, and a definition before the rest. */
  function rank({ page, terms }: Found, asked: string[]): number {
    const title = wordsOf(page.title);
    if (title.length !== asked.length) return 0;
    const isAsTyped = title.every((word, at) => forms(word).some((form) => forms(asked[at]).includes(form)));
    const isCalledThat = isAsTyped || title.every((word) => nameForms(word).some((form) => terms.includes(form)));
    if (!isCalledThat) return 0;
    return Number(isAsTyped) + (page.defines ? 3 : 2);
  }

  return (query) => {
    const words = wordsOf(query);
    const queries = words.map((word, at) => askingFor(word, at === words.length - 1));
    const withAll = index.search({ queries, combineWith: "AND" });
    // A question such as "how do I defend" has words that no page need share.
    const results = withAll.length || words.some(isUnspaced) ? withAll : index.search(either(...queries));
    const found = results.slice(0, 10 * MOST).map(({ id, terms }) => ({ page: pages[id], terms }));
    return found
      .map((one) => ({ one, rank: rank(one, words) }))
      .sort((one, other) => other.rank - one.rank)
      .slice(0, MOST)
      .map(({ one }) => one);
  };
}
