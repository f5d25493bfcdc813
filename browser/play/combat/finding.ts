// Entries, by what a save or an address calls them. That may be a former name.

import { slug } from "../../shared/text";
import { COMBAT, type Encounter, type Profile } from "./data";

function byId<T extends Profile | Encounter>(among: T[], id: string): T | undefined {
  return among.find((one) => one.id === id) ?? among.find(({ aliases }) => aliases.map(slug).includes(slug(id)));
}

export function findProfile(address: string): Profile | undefined {
  const [kind, id = ""] = address.split("/");
  const ofItsKind = COMBAT.profiles.filter((one) => one.kind === kind);
  return byId(ofItsKind, id);
}

export function findEncounter(id: string | null | undefined): Encounter | undefined {
  return id ? byId(COMBAT.encounters, id) : undefined;
}
