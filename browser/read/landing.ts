// Chooses where on its page a search result opens.

import { LANGUAGE } from "./page";
import { formsOf, wordsIn } from "./words";

const HEADINGS = "h1, h2, h3, h4, h5, h6";
const BLOCKS = `${HEADINGS}, p, li, dt, dd, tr, div`;

function follows(node: Node, earlier: Node): boolean {
  return Boolean(earlier.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** The marks in a heading and its text, as far as the next heading that is a result of its own. */
function marksUnder(heading: Element, marks: Element[]): Element[] {
  const next = [...document.querySelectorAll(`main :is(${HEADINGS})[id]`)].find((other) => follows(other, heading));
  return marks.filter((mark) => follows(mark, heading) && !(next && follows(mark, next)));
}

function wordsOf(text: string | null): string[] {
  return wordsIn(text ?? "").map(({ word }) => word);
}

/** Whether the block has a line that begins with the word, and goes on to its meaning. */
function defines(block: Element, word: string): boolean {
  const leads = [block.querySelector(":scope > :is(strong, b, td):first-child")?.textContent ?? ""];
  for (const line of (block.textContent ?? "").split("\n")) leads.push(line.split(/[.:：–—]| - /)[0]);
  return leads.some((lead) => String(wordsOf(lead)) === String(wordsOf(word)));
}

/** The first mark of the block that has the most of the words. Of two that have as many, a heading wins. */
function bestOf(marks: Element[]): Element | undefined {
  const blocks = new Map<Element, { first: Element; words: Set<string> }>();
  for (const mark of marks) {
    const block = mark.closest(BLOCKS) ?? mark;
    const found = blocks.get(block) ?? { first: mark, words: new Set() };
    for (const word of wordsOf(mark.textContent)) found.words.add(formsOf(word, LANGUAGE).at(-1) ?? word);
    blocks.set(block, found);
  }
  const scored = [...blocks].map(([block, { first, words }]) => {
    return { first, score: 2 * words.size + Number(block.matches(HEADINGS)) };
  });
  return scored.sort((one, other) => other.score - one.score)[0]?.first;
}

/** The page opens at the heading; or at the words themselves, if they are `defined` or would be out of sight. */
export function land(everyMark: Element[], defined: string | null): void {
  const heading = document.querySelector(":target");
  const marks = heading ? marksUnder(heading, everyMark) : everyMark;
  const blocks = marks.map((mark) => mark.closest(BLOCKS) ?? mark);
  const definition = defined ? blocks.find((block) => defines(block, defined)) : undefined;
  heading?.scrollIntoView();
  if (definition) {
    definition.scrollIntoView();
    return;
  }
  const best = bestOf(marks);
  if (best && best.getBoundingClientRect().bottom > innerHeight) best.scrollIntoView({ block: "center" });
}
