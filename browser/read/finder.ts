// Finds pages by their words, forgiving typos, plurals, accents and punctuation.

import MiniSearch, { type Query } from "minisearch";
import { unique } from "../shared/lists";
import type { Indexed } from "./site-index";
import { isUnspaced, stemOf, wordsIn } from "./words";

const MOST = 30;

export interface Found {
  page: Indexed;
  /** The words of the page, or their stems, that matched. */
  terms: string[];
}

function either(...queries: Query[]): Query {
  return { queries, combineWith: "OR" };
}

export function finderFor(pages: Indexed[], language: string): (query: string) => Found[] {
  const stems = new Map<string, string>();
  function stem(word: string): string {
    if (!stems.has(word)) stems.set(word, stemOf(word, language));
    return stems.get(word) ?? word;
  }

  const index = new MiniSearch({
    fields: ["title", "kind", "text"],
    tokenize: (text) => wordsIn(text, true).map(({ word }) => word),
    processTerm: (word) => unique([word, stem(word)]),
    searchOptions: { tokenize: (word) => [word], processTerm: (word) => word, boost: { title: 8, kind: 0.3 } },
  });
  index.addAll(pages.map((page, id) => ({ ...page, id })));

  const stemsOf = (text: string) =>
    wordsIn(text)
      .map(({ word }) => stem(word))
      .join(" ");

  /** A word is taken for a typo only if no page has it as it is. */
  function askingFor(word: string, isLast: boolean): Query {
    if (isUnspaced(word)) return word;
    const asTyped = either({ queries: [word], prefix: isLast || word.length > 3 }, stem(word));
    if (word.length < 4 || index.search(asTyped).length) return asTyped;
    const swapped = [...word].slice(1).map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
    return either(...swapped, { queries: [word], fuzzy: word.length > 6 ? 2 : 1 });
  }

  return (query) => {
    const words = wordsIn(query).map(({ word }) => word);
    const queries = words.map((word, at) => askingFor(word, at === words.length - 1));
    const withAll = index.search({ queries, combineWith: "AND" });
    // A question such as "how do I defend" has words that no page need share.
    const results = withAll.length || words.some(isUnspaced) ? withAll : index.search(either(...queries));
    const asked = stemsOf(query);
    /** What is called just that comes first, and a definition before the rest. */
    function rank({ page, terms }: Found): number {
      const title = stemsOf(page.title);
      const isCalledThat =
        title === asked ||
        (title.split(" ").length === words.length && title.split(" ").every((word) => terms.map(stem).includes(word)));
      return Number(title === asked) + Number(isCalledThat) * (page.defines ? 3 : 2);
    }
    const found = results.slice(0, 10 * MOST).map(({ id, terms }) => ({ page: pages[id], terms }));
    return found
      .map((one) => ({ one, rank: rank(one) }))
      .sort((one, other) => other.rank - one.rank)
      .slice(0, MOST)
      .map(({ one }) => one);
  };
}
