// Saves that lie outside this game's home: under a title, as formats 1 and 2 kept them, or in a home that may be a
// former one. Those that are plainly this game's are copied in, and the player is asked about the rest.
// The originals are never changed.

import { unique } from "../../shared/lists";
import { parsed, storage } from "../../shared/storage";
import { GAME } from "../game/game";
import { couldBeOfThisGame, fitOf, isOfAnotherGame } from "../versions/belonging";
import { successorIn } from "../versions/names";
import type { SavedTable } from "../versions/table";
import { oldCharacter, oldRoller, oldTracker } from "./format1";
import { home, isOurTitle, keyFor, mightBeOurs, otherHomes } from "./homes";

/** A save somewhere else. `name` is "roller", "tracker", or "sheet-" and an id. */
export interface Stray {
  key: string;
  name: string;
  title: string;
  saved: unknown;
  isUnderTitle: boolean;
}

const FORMAT_1 = /^hexwright\.1\.(.*)\.(character|tracker|roller)$/s;
const FORMAT_2 = /^hexwright\.2\.(sheet-[^.]+|tracker|roller)\.(.*)$/s;
const FORMAT_3 = /^hexwright\.3\.(sheet-[^.]+|tracker|roller)\./;
const FORMAT_1_TOOLS = {
  character: { name: "sheet-first", read: oldCharacter },
  tracker: { name: "tracker", read: oldTracker },
  roller: { name: "roller", read: oldRoller },
};

function underTitle(key: string): Stray[] {
  const second = FORMAT_2.exec(key);
  if (second) return [{ key, name: second[1], title: second[2], saved: parsed(storage.read(key)), isUnderTitle: true }];
  const first = FORMAT_1.exec(key);
  if (!first) return [];
  const title = first[1];
  const { name, read } = FORMAT_1_TOOLS[first[2] as keyof typeof FORMAT_1_TOOLS];
  const isOutdated = storage.read(`hexwright.2.${name}.${title}`) !== null;
  return isOutdated ? [] : [{ key, name, title, saved: read(title), isUnderTitle: true }];
}

function inOtherHomes(keys: string[]): Stray[] {
  return otherHomes()
    .filter(mightBeOurs)
    .flatMap((other) =>
      keys.flatMap((key) => {
        const name = FORMAT_3.exec(key)?.[1];
        if (!name || key !== keyFor(name, other.key)) return [];
        return [{ key, name, title: other.titles.at(-1) ?? "", saved: parsed(storage.read(key)), isUnderTitle: false }];
      }),
    );
}

export function isSheet({ name }: Stray): boolean {
  return name.startsWith("sheet-");
}

export function tableIn(stray: Stray) {
  return stray.name === "roller" ? undefined : (stray.saved as SavedTable).state;
}

export function charactersIn(stray: Stray) {
  return tableIn(stray)?.party.map(({ who }) => who) ?? [];
}

/** Another program may have written anything under such a key. */
function isSound(stray: Stray): boolean {
  try {
    const characters = charactersIn(stray);
    characters.forEach(fitOf);
    return Array.isArray((stray.saved as SavedTable).past) && (!isSheet(stray) || characters.length > 0);
  } catch {
    return false;
  }
}

function everyStray(): Stray[] {
  // Where a former home has taken a save, its copy is the newer one.
  const taken = [home(), ...otherHomes().filter(mightBeOurs)].flatMap((one) => one.taken);
  const keys = storage.keys().filter((key) => !taken.includes(key));
  return [...keys.toSorted().flatMap(underTitle), ...inOtherHomes(keys)].filter(isSound);
}

function isTakenElsewhere({ key }: Stray): boolean {
  return otherHomes().some(({ taken }) => taken.includes(key));
}

/** Two games of one title shared their keys, so each save is judged by what is in it. */
function seemsOurs(stray: Stray): boolean {
  const encounter = tableIn(stray)?.fight?.encounter;
  if (encounter && !successorIn(GAME.encounters, encounter)) {
    const hasOurParty = charactersIn(stray).some((who) => fitOf(who).known > fitOf(who).unknown);
    if (!hasOurParty) return false;
  }
  if (!isTakenElsewhere(stray)) return !charactersIn(stray).some(isOfAnotherGame);
  return charactersIn(stray).some((who) => fitOf(who).known > 0 && couldBeOfThisGame(who));
}

function hasHadTitle(title: string): boolean {
  return isOurTitle(title) || home().titles.includes(title);
}

/** A sheet's address has its id. So a bookmark of it, or a tab left open, shows which title this site had. */
function titlesInAddress(strays: Stray[]): string[] {
  const name = `sheet-${new URLSearchParams(location.search).get("who")}`;
  if (name === FORMAT_1_TOOLS.character.name || storage.read(keyFor(name)) !== null) return [];
  return strays.filter((stray) => stray.name === name).map(({ title }) => title);
}

export function plainlyOurs(): Stray[] {
  const strays = everyStray().filter(({ isUnderTitle }) => isUnderTitle);
  const titles = titlesInAddress(strays);
  return strays.filter((stray) => (hasHadTitle(stray.title) || titles.includes(stray.title)) && seemsOurs(stray));
}

/** What to ask the player about, by title. Each has at least one sheet. */
export function perhapsOurs(): { title: string; strays: Stray[]; isDeclined: boolean }[] {
  const strays = everyStray().filter((stray) => {
    const isUnclaimed = stray.isUnderTitle && hasHadTitle(stray.title) && !isTakenElsewhere(stray);
    return (isUnclaimed && isSheet(stray)) || charactersIn(stray).every(couldBeOfThisGame);
  });
  const { declined } = home();
  return unique(strays.filter(isSheet).map(({ title }) => title)).map((title) => {
    const its = strays.filter((stray) => stray.title === title);
    return { title, strays: its, isDeclined: its.filter(isSheet).every(({ key }) => declined.includes(key)) };
  });
}
