// Reads typed values as the checker does: each is text until its key says otherwise.

import { asName } from "../../shared/text";
import { t } from "../game/words";

/** Why a file is refused, in words for the player. */
export class Refusal extends Error {}

export function refuse(label: string, blanks: Record<string, string | number> = {}): never {
  throw new Refusal(t(label, blanks));
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return Boolean(value) && typeof value === "object" && !Array.isArray(value);
}

/** Keys may be in any letter case, with spaces or underscores. Blank values are dropped. */
export function keyed(data: unknown, known: readonly string[], where: string): Record<string, unknown> {
  if (!isMapping(data)) refuse("import_wrong_form", { name: where });
  const plain = (key: string) => asName(key.replace(/[_-]/g, " ")).replace("speciality", "specialty");
  const pairs = Object.entries(data).map(([key, value]) => [
    known.find((one) => one === key) ??
      known.find((one) => plain(one) === plain(key)) ??
      refuse("import_unknown_key", { name: key }),
    value,
  ]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== null && value !== ""));
}

export function listOf(value: unknown): unknown[] {
  return value == null ? [] : [value].flat();
}

export function textOf(value: unknown, where: string): string {
  if (value == null) return "";
  return typeof value === "string" ? value : refuse("import_wrong_form", { name: where });
}

const LONGEST_WORD = 200;

export function wordOf(value: unknown, where: string): string {
  const text = textOf(value, where).trim();
  return text.length > LONGEST_WORD ? refuse("import_too_long", { name: where, n: LONGEST_WORD }) : text;
}

export function numberOf(value: unknown, where: string, least = 0): number {
  const text = wordOf(value, where).replace("−", "-");
  const isNumber = /^[+-]?\d{1,3}(\.0*)?$/.test(text) && Number(text) >= least;
  return isNumber ? Number(text) : refuse("import_not_a_number", { name: where, value: text });
}
