// How text is cut into words, for search, highlighting and filters alike.

import pluralize from "pluralize";
import { stemmer } from "stemmer";
import { unique } from "../shared/lists";
import { folded } from "../shared/text";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー";
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
/** A run of a script that is written without spaces, or else a word. */
const RUN = new RegExp(`[${UNSPACED}][${UNSPACED}\\p{M}]*|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, "gu");

export interface Word {
  word: string;
  start: number;
  end: number;
}

export function isUnspaced(word: string): boolean {
  return IS_UNSPACED.test(word);
}

/** Chinese and its like give each pair of neighbours; and each character alone, if `singles` or if it stands alone. */
export function wordsIn(text: string, singles = false): Word[] {
  return [...text.matchAll(RUN)].flatMap(({ 0: run, index }) => {
    const at = (start: number, typed: string) => ({
      word: folded(typed),
      start: index + start,
      end: index + start + typed.length,
    });
    if (!isUnspaced(run)) return [at(0, run)];
    const signs = [...run.matchAll(/\P{M}\p{M}*/gu)];
    const pairs = signs.slice(1).map((sign, before) => at(signs[before].index, signs[before][0] + sign[0]));
    return singles || !pairs.length ? [...pairs, ...signs.map((sign) => at(sign.index, sign[0]))] : pairs;
  });
}

// Games have these more often than other English does.
pluralize.addIrregularRule("staff", "staves");
pluralize.addIrregularRule("magus", "magi");
pluralize.addIrregularRule("cyclops", "cyclopes");
pluralize.addIrregularRule("larva", "larvae");

const englishForms = new Map<string, string[]>();

function isEnglish(word: string, language: string): boolean {
  return language.startsWith("en") && /^[a-z]+$/.test(word);
}

/**
 * The word, its singular, and the stem of each. Two words are alike if they share one, as "elves" and "elf" do.
 * In other languages, the allowance for typos does this work.
 */
export function formsOf(word: string, language: string): string[] {
  if (!isEnglish(word, language)) return [word];
  let forms = englishForms.get(word);
  if (!forms) {
    const singular = pluralize.singular(word) || word;
    forms = unique([word, stemmer(word), singular, stemmer(singular)]);
    englishForms.set(word, forms);
  }
  return forms;
}

export function pluralOf(word: string, language: string): string {
  return isEnglish(word, language) ? pluralize.plural(word) : word;
}
