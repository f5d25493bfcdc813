// Who is in the tracker's party.

import { upTo } from "../../shared/lists";
import { RULES } from "../game/game";
import { t } from "../game/words";
import { nameFor, newCharacter } from "./character";
import { type Member, newMember, type Table } from "./table";
import { tell } from "./telling";

function nextId({ party, fight }: Table): number {
  return 1 + Math.max(-1, ...[...party, ...(fight?.before ?? [])].map(({ id }) => id));
}

/** Someone whose sheet is on paper. Their Facet points are spread evenly. */
export function stranger(table: Table): Member {
  const { names, start, points } = RULES.facets;
  const facets = Object.fromEntries(names.map((facet) => [facet, start + Math.floor(points / names.length)]));
  const taken = table.party.map(({ who }) => who.name);
  const name = upTo(taken.length + 1)
    .map((at) => `${t("character")} ${at + 1}`)
    .find((one) => !taken.includes(one));
  return newMember(nextId(table), { ...newCharacter(), name: name ?? "", facets });
}

export function join(table: Table, member: Member): void {
  table.party.push({ ...member, id: nextId(table) });
  tell(t("log_joins", { name: nameFor(member.who) }));
}

export function leave(table: Table, id: number): void {
  for (const member of table.party.filter((one) => one.id === id)) tell(t("log_leaves", { name: nameFor(member.who) }));
  table.party = table.party.filter((member) => member.id !== id);
}

/** If nobody has been chosen. */
export function fillParty(table: Table, size: number): void {
  for (const _ of upTo(table.party.length ? 0 : size)) table.party.push(stranger(table));
}
