// Leads what was typed into declared fields to the fields of today's game. No value is dropped.

import type { DeclaredField, Typed } from "../game/data";
import { GAME, type Kind } from "../game/game";
import { asRecord, isBlank, optionFor } from "../rules/declared";
import type { Follower } from "./follower";
import { goneKey, isGoneChoice, isGoneKey, labelOfKey } from "./gone";
import { currentField, nameFromId, successorIn } from "./names";

type Values = Record<string, Typed>;

/** `holder` is the address of the record that has these fields. */
export function followedValues(values: Values, fields: DeclaredField[], follower: Follower, holder = "fields"): Values {
  const followed = new Map<string, Typed>();
  const isFree = (key: string) => isBlank(followed.get(key));
  for (const [key, typed] of Object.entries(values)) {
    const was = follower.before[`${holder}/${key}`];
    const label = was?.name ?? labelOfKey(key);
    const field = currentField(isGoneKey(key) ? label : key, fields);
    // What was typed under today's key has the first claim to it.
    const isTaken = field && field.key !== key && !(isBlank(values[field.key]) && isFree(field.key));
    if (field && !isTaken && canHold(field, typed) && isFree(field.key)) {
      const address = `${holder}/${field.key}`;
      const isMoved = field.key !== key && !isBlank(typed);
      follower.kept(
        address,
        { name: field.label, refersTo: field.refersTo ?? undefined },
        isMoved ? { name: label, isGone: isGoneKey(key) } : undefined,
      );
      followed.set(field.key, followedValue(typed, field, follower, address));
    } else if (!isBlank(typed)) {
      let name = label;
      for (let count = 2; !isFree(goneKey(name)); count += 1) name = `${label} ${count}`;
      follower.lost(`${holder}/${goneKey(name)}`, name, was);
      followed.set(goneKey(name), withNames(typed, `${holder}/${key}`, follower));
    }
  }
  return Object.fromEntries(followed);
}

/** The ids in a field that is gone give way to the names that they had. */
function withNames(typed: Typed, address: string, follower: Follower): Typed {
  if (Array.isArray(typed)) return typed.map((one) => withNames(one, address, follower));
  if (typeof typed === "string") {
    const kind = follower.before[address]?.refersTo;
    return (kind && follower.before[`${kind}/${typed}`]?.name) || typed;
  }
  const pairs = Object.entries(typed).map(([key, value]) => [key, withNames(value, `${address}/${key}`, follower)]);
  return Object.fromEntries(pairs);
}

/** A field may have changed its shape: from a list to one value, from a text to a record, or to a formula. */
function canHold(field: DeclaredField, typed: Typed): boolean {
  const values = [typed].flat().filter((one) => !isBlank(one));
  const isRecord = field.fields.length > 0;
  const hasShape = values.every((one) => (typeof one === "string") !== isRecord && !Array.isArray(one));
  return !field.formula && hasShape && (field.list || values.length <= 1);
}

function followedValue(typed: Typed, field: DeclaredField, follower: Follower, address: string): Typed {
  const one = (value: Typed): Typed =>
    typeof value === "string"
      ? followedChoice(value, field, follower)
      : followedValues(asRecord(value) as Values, field.fields, follower, address);
  if (!Array.isArray(typed)) return field.list && !isBlank(typed) ? [one(typed)] : one(typed);
  return field.list ? typed.map(one) : one(typed.find((value) => !isBlank(value)) ?? "");
}

function followedChoice(value: string, field: DeclaredField, follower: Follower): string {
  if (!field.options || !value.trim()) return value;
  const kind = field.refersTo;
  if (kind && Object.hasOwn(GAME.entries, kind)) return follower.entry(kind as Kind, value);
  const holder = kind ?? "choices";
  const was = follower.before[`${holder}/${value}`];
  const option = optionFor(field, value) ?? (kind ? successorIn(field.options, was?.name ?? value) : undefined);
  const name = was?.name ?? (kind ? nameFromId(value) : value);
  if (option) {
    const id = kind ? option.id : value;
    const isRenamed = kind && option.id !== value;
    follower.kept(`${holder}/${id}`, { name: option.name }, was ?? (isRenamed ? { name } : undefined));
    return id;
  }
  if (!isGoneChoice(field, value)) return value;
  follower.lost(`${holder}/${name}`, name, was);
  return name;
}
