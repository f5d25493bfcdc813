// Marks the words that a search found, in its list and on the page that it leads to.

import { element, LANGUAGE } from "./page";
import { stemOf, type Word, wordsIn } from "./words";

export const FOUND = "found";

/** In order, with neighbours joined. */
export function matchesIn(text: string, terms: string[]): Word[] {
  const matches = wordsIn(text, true).filter(
    ({ word }) => terms.includes(word) || terms.includes(stemOf(word, LANGUAGE)),
  );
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

/** The page opens at the heading; or at the word itself, if that is a definition or would be out of sight. */
function land(main: Element, defined: string | null): void {
  const marks = [...main.querySelectorAll(`mark.${FOUND}`)];
  const definition = [...main.querySelectorAll("p > strong:first-child")].find((word) => word.textContent === defined);
  const heading = document.querySelector(":target");
  const first = marks.find(
    (mark) => !heading || heading.compareDocumentPosition(mark) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  heading?.scrollIntoView();
  if (definition) definition.parentElement?.scrollIntoView();
  else if (first && first.getBoundingClientRect().bottom > innerHeight) first.scrollIntoView({ block: "center" });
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
  requestAnimationFrame(() => land(main, asked.get("word")));
}
