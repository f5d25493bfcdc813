// Marks the words that a search found, in its list and on the page that it leads to.

import { land } from "./landing";
import { element, LANGUAGE } from "./page";
import { formsOf, pluralOf, type Word, wordsIn } from "./words";

export const FOUND = "found";

function isAmong(word: string, terms: string[]): boolean {
  return formsOf(word, LANGUAGE).some((form) => terms.includes(form)) || terms.includes(pluralOf(word, LANGUAGE));
}

/** In order, with neighbours joined. */
export function matchesIn(text: string, terms: string[]): Word[] {
  const matches = wordsIn(text, true).filter(({ word }) => isAmong(word, terms));
  const joined: Word[] = [];
  for (const match of matches.sort((one, other) => one.start - other.start)) {
    const last = joined.at(-1);
    if (last && !text.slice(last.end, match.start).trim()) last.end = Math.max(last.end, match.end);
    else joined.push({ ...match });
  }
  return joined;
}

export function marked(text: string, terms: string[]): (Node | string)[] {
  const matches = matchesIn(text, terms);
  const pieces = matches.flatMap(({ start, end }, at) => [
    text.slice(matches[at - 1]?.end ?? 0, start),
    element("mark", { class: FOUND }, text.slice(start, end)),
  ]);
  return [...pieces, text.slice(matches.at(-1)?.end ?? 0)];
}

function textNodesIn(main: Element): Text[] {
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes.filter((node) => !node.parentElement?.closest("svg, nav, form, script, style, noscript, .tool"));
}

export async function highlightFound(): Promise<void> {
  const [asked, main] = [new URLSearchParams(location.search), document.querySelector("main")];
  const terms = asked.get(FOUND)?.split(" ");
  if (!terms || !main) return;
  for (const node of textNodesIn(main)) {
    const pieces = marked(node.data, terms);
    if (pieces.length > 1) node.replaceWith(...pieces);
  }
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit && visit.type !== "navigate") return; // the reader has a place on the page already
  // The browser makes its own jump to the heading as late as this, and fonts move the text.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  await document.fonts.ready;
  requestAnimationFrame(() => land([...main.querySelectorAll(`mark.${FOUND}`)], asked.get("word")));
}
