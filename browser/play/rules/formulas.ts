// The formulas among a character's declared fields, as builder/rules/formulas.py works them out.

import { sum } from "../../shared/lists";
import { evaluate, roundDown, type Value } from "../../shared/rolls/evaluating";
import { plainDice } from "../../shared/rolls/plain";
import type { DeclaredField, Typed } from "../game/data";
import { t } from "../game/words";
import { asRecord, numberIn, optionFor, textOf } from "./declared";

/** The character, or a record in it. */
export interface Scope {
  fields: DeclaredField[];
  values: Typed | undefined;
}

function wayTo(steps: string[], fields: DeclaredField[]): DeclaredField[] | null {
  if (!steps.length) return [];
  const field = fields.find(({ key }) => key === steps[0]);
  const rest = field && wayTo(steps.slice(1), field.fields);
  return field && rest ? [field, ...rest] : null;
}

function typedFor(field: DeclaredField, scopes: Scope[]): Typed[] {
  return [asRecord(scopes.at(-1)?.values)[field.key] ?? []].flat();
}

/** NaN where there is none. */
function valuesOf(field: DeclaredField, scopes: Scope[]): (number | string)[] {
  if (field.formula) return [workedOut(field, scopes)];
  return typedFor(field, scopes)
    .filter((typed) => field.fields.length || textOf(typed).trim())
    .map(textOf)
    .map((typed) => {
      if (field.isDice) return plainDice(typed)?.mean ?? Number.NaN;
      if (field.type === "yes/no") return Number(optionFor(field, typed)?.id === "true");
      return field.isNumber ? numberIn(typed) : (optionFor(field, typed)?.id ?? typed);
    });
}

function named(key: string, scopes: Scope[]): Value {
  const level = scopes.findLastIndex(({ fields }) => wayTo(key.split("."), fields));
  const way = wayTo(key.split("."), scopes[level].fields) ?? [];
  const field = way[way.length - 1];
  let holders = [scopes.slice(0, level + 1)];
  for (const record of way.slice(0, -1))
    holders = holders.flatMap((outer) => {
      const each = record.list ? typedFor(record, outer) : [typedFor(record, outer)[0]];
      return each.map((values) => [...outer, { fields: record.fields, values }]);
    });
  const values = holders.flatMap((holder) => valuesOf(field, holder));
  if (way.some(({ list }) => list))
    return values.map((value) => (typeof value === "string" ? 1 : value)).filter((value) => !Number.isNaN(value));
  return values[0] ?? (field.type === "yes/no" ? 0 : Number.NaN);
}

export function workedOut(field: DeclaredField, scopes: Scope[]): number | string {
  if (!field.formula) return Number.NaN;
  const around = { named: (key: string) => named(key, scopes), thrown: () => Number.NaN, exact: field.exact };
  const found = evaluate(field.formula, around);
  const value = Array.isArray(found) ? sum(found) : found;
  return typeof value === "number" && field.type === "whole number" ? roundDown(value) : value;
}

/** As it was typed, or as its formula gives it. */
export function shownValue(field: DeclaredField, scopes: Scope[]): string {
  if (!field.formula) return textOf(typedFor(field, scopes)[0]);
  const value = workedOut(field, scopes);
  if (typeof value === "string") return value;
  if (Number.isNaN(value)) return "";
  if (field.type === "yes/no") return t(value ? "yes" : "no");
  const number = String(Number(value.toFixed(2)));
  return field.signed && value >= 0 ? `+${number}` : number.replace("-", field.signed ? "−" : "-");
}
