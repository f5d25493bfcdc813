// Each game has a home in the browser's storage, under which its saves lie. This finds the home of this game.
//
// A game's id settles it. Without one, a game at the same address must have the same title or much the same entries.
// One whose address differs only in its numbers, as at each upload to itch.io, must have both.

import { best, unique } from "../../shared/lists";
import { parsed, storage } from "../../shared/storage";
import { slug } from "../../shared/text";
import { GAME } from "../game/game";

const HOMES = "hexwright.3.home.";
const MOST_ADDRESSES = 20;
const MOST_MARKS = 300;
/** The share of their entries that two versions of a game have in common, at one address and at two. */
const ALIKE = 0.5;
const ALIKE_ELSEWHERE = 0.7;

export interface Home {
  key: string;
  id: string;
  /** The latest last. */
  titles: string[];
  addresses: string[];
  /** Some of the game's entries, to know it by. */
  marks: string[];
  /** The keys of the saves that were copied here, and of those that the player says are another game's. */
  taken: string[];
  declined: string[];
  backedUpAt: number;
}

/** The site's top folder, which holds play/. */
const ADDRESS = location.pathname.replace(/play\/[^/]*\/?$/, "");

/** For each thing in the game, its mark and then those of its former names. */
function everyMark(): string[][] {
  const { entries, encounters, adventures, characters } = GAME;
  const fought = GAME.combat && { fighters: GAME.combat.profiles, fights: GAME.combat.encounters };
  const named = Object.entries({ ...entries, encounters, adventures, characters, ...fought }).flatMap(([kind, all]) =>
    all.map(({ id, aliases }) => [id, ...aliases].map((word) => `${kind}/${slug(word)}`)),
  );
  const fields = GAME.fields.map(({ key, formerKeys }) => [key, ...formerKeys].map((word) => `fields/${word}`));
  return [...named, ...fields, ...GAME.rolls.map(({ id }) => [`rolls/${id}`])];
}

const MARKS = everyMark();
const KNOWN_MARKS = new Set(MARKS.flat());

/** It is a share of the smaller, since a game grows, and its players' edition has only a part of it. */
function likeness({ marks }: Home): number {
  const shared = marks.filter((mark) => KNOWN_MARKS.has(mark)).length;
  return shared / Math.max(1, Math.min(marks.length, MARKS.length));
}

/** 0 for another game's home. */
function claimTo(home: Home): number {
  if (GAME.id && home.id) return GAME.id === home.id ? 5 : 0;
  if (home.id && home.key === home.id) return 0; // that game has never been without its id
  const isHere = home.addresses.includes(ADDRESS);
  const hasTitle = home.titles.some(isOurTitle);
  if (isHere && hasTitle) return 4;
  if (isHere && (likeness(home) >= ALIKE || !home.marks.length)) return 2 + likeness(home);
  const isUploadedAgain = home.addresses.map(withoutNumbers).includes(withoutNumbers(ADDRESS));
  return isUploadedAgain && hasTitle && !home.id && likeness(home) >= ALIKE_ELSEWHERE ? likeness(home) : 0;
}

function withoutNumbers(address: string): string {
  return address.replace(/\d+([.-]\d+)*/g, "0");
}

/** A designer can claim what was saved under a former title, by making that title the id. */
export function isOurTitle(title: string): boolean {
  return title === GAME.title || Boolean(slug(title) && slug(title) === slug(GAME.id));
}

function everyHome(): Home[] {
  const keys = storage.keys().filter((key) => key.startsWith(HOMES));
  return keys.map((key) => parsed(storage.read(key)) as Home).filter((one) => Array.isArray(one?.marks));
}

function foundHome(): Home {
  const key = GAME.id || `${ADDRESS} ${GAME.title}`;
  const fresh: Home = { key, id: "", titles: [], addresses: [], marks: [], taken: [], declined: [], backedUpAt: 0 };
  const found = best(everyHome().filter(claimTo), claimTo) ?? fresh;
  const endingIn = (words: string[], last: string) => unique([...words.filter((word) => word !== last), last]);
  const stride = Math.ceil(MARKS.length / MOST_MARKS);
  return {
    ...found,
    id: GAME.id || found.id,
    titles: endingIn(found.titles, GAME.title),
    addresses: endingIn(found.addresses, ADDRESS).slice(-MOST_ADDRESSES),
    marks: MARKS.filter((_, at) => at % stride === 0).map(([mark]) => mark),
  };
}

let own = foundHome();
let isOwnKept = storage.write(HOMES + own.key, JSON.stringify(own));

/** Another tab may have changed it. */
export function home(): Home {
  return (isOwnKept && (parsed(storage.read(HOMES + own.key)) as Home | null)) || own;
}

export function changeHome(values: Partial<Home>): void {
  own = { ...home(), ...values };
  isOwnKept = storage.write(HOMES + own.key, JSON.stringify(own));
}

/** There may have been no room for it when the page opened, or the storage may have been cleared since. */
export function keepHome(): void {
  if (!isOwnKept || storage.read(HOMES + own.key) === null) changeHome({});
}

/** The home comes last, so that no game's keys can be taken for another's. */
export function keyFor(name: string, homeKey = own.key): string {
  return `hexwright.3.${name}.${homeKey}`;
}

export function otherHomes(): Home[] {
  return everyHome().filter(({ key }) => key !== own.key);
}

/** Whether it might be this game's after all, which only the player can say. */
export function mightBeOurs(other: Home): boolean {
  const isHere = other.addresses.includes(ADDRESS);
  if (other.id && GAME.id) return isHere && likeness(other) >= ALIKE;
  return isHere || other.titles.some(isOurTitle) || likeness(other) >= ALIKE;
}
