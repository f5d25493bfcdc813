// The fields that kinds/characters.yaml declares. Their values are kept as typed, for the checker to read.

import { asName } from "../../shared/text";
import type { DeclaredField } from "../game/data";

const ANSWERS: Record<string, string> = { yes: "true", on: "true", no: "false", off: "false" };

export function optionFor(field: DeclaredField, typed: string) {
  const word = asName(typed).replace(`${field.type}/`, "");
  const answer = field.type === "yes/no" ? (ANSWERS[word] ?? word) : word;
  return (
    field.options?.find(({ id }) => asName(id) === answer) ?? field.options?.find(({ name }) => asName(name) === answer)
  );
}

export function isValidFor(field: DeclaredField, typed: string): boolean {
  if (!typed.trim() || field.type === "text") return true;
  if (field.options) return Boolean(optionFor(field, typed));
  const number = Number(typed);
  return number >= field.min && number <= field.max && (field.type === "number" || Number.isInteger(number));
}
