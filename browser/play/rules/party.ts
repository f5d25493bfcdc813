// Who is in the tracker's party.

import { present, upTo } from "../../shared/lists";
import { GAME, RULES } from "../game/game";
import { t } from "../game/words";
import { nameFor, newCharacter } from "./character";
import { type Member, newMember, type Table } from "./table";
import { tell } from "./telling";

function nextId({ party, fight }: Table): number {
  return 1 + Math.max(-1, ...[...party, ...(fight?.before ?? [])].map(({ id }) => id));
}

/** The first of "Name 1", "Name 2" and so on that nobody has, counting from `first`. */
function numbered({ party }: Table, name: string, first: number): string {
  const taken = party.map(({ who }) => nameFor(who));
  const candidates = upTo(taken.length + 1).map((at) => `${name} ${first + at}`);
  return candidates.find((one) => !taken.includes(one)) ?? name;
}

/** Someone whose sheet is on paper. Their Facet points are spread evenly. */
export function stranger(table: Table): Member {
  const { names, start, points } = RULES.facets;
  const facets = Object.fromEntries(names.map((facet) => [facet, start + Math.floor(points / names.length)]));
  return newMember(nextId(table), { ...newCharacter(), name: numbered(table, t("character"), 1), facets });
}

/** A namesake gets a number, so that the log and the GM's targets tell the two apart. */
export function join(table: Table, member: Member): void {
  const name = nameFor(member.who);
  const hasNamesake = table.party.some((one) => nameFor(one.who) === name);
  const who = hasNamesake ? { ...member.who, name: numbered(table, name, 2) } : member.who;
  table.party.push({ ...member, who, id: nextId(table) });
  tell(t("log_joins", { name: nameFor(who) }));
}

export function leave(table: Table, id: number): void {
  for (const member of table.party.filter((one) => one.id === id)) tell(t("log_leaves", { name: nameFor(member.who) }));
  table.party = table.party.filter((member) => member.id !== id);
}

/** The characters that the game's ratings are for, who take turns to make up a size. A game may name none. */
export function namedParty(size: number): typeof GAME.characters {
  const named = present(GAME.party.map((id) => GAME.characters.find((one) => one.id === id)));
  return named.length ? upTo(size).map((at) => named[at % named.length]) : [];
}

/** If nobody has been chosen. */
export function fillParty(table: Table, size: number): void {
  if (table.party.length) return;
  for (const { id, who } of namedParty(size)) join(table, newMember(0, structuredClone(who), { readyMade: id }));
  for (const _ of upTo(size - table.party.length)) table.party.push(stranger(table));
}
