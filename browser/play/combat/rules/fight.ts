// A fight's state, which is plain data, and what can be read off it.

import { dateToday } from "../../../shared/dates";
import { sum } from "../../../shared/lists";
import { GAME } from "../../game/game";
import { t } from "../../game/words";
import { COMBAT, type Encounter, type Lineup, type Profile } from "../data";
import { findProfile } from "../finding";

export interface Fighter {
  address: string;
  /** With a number, if several have it. */
  name: string;
  isFoe: boolean;
  isOut: boolean;
  /** By the place of each track. Null until it has been started. */
  tracks: (number | null)[];
  full: number[];
  /** How often each action has been taken. */
  used: number[];
  initiative: number | null;
  /** Their entry as it was, by which a change to the game is noticed. */
  seen: { digest: string; actions: string[] };
}

/** The first action that the rules allow, with each target that it could have. */
export interface Offer {
  action: number | null;
  targets: number[];
  /** Dice settled it, so it stands even after a correction. */
  isByDice: boolean;
}

export interface Turn {
  /** In `order`. */
  place: number;
  /** In "offering", the rules are asked what can be done. In "choosing", the GM is. */
  stage: "starting" | "offering" | "choosing" | "ended";
  offer: Offer | null;
  /** An action of several `times` that has been begun. */
  underWay: { action: number; timesDone: number } | null;
  /** Those who have yet to run `after_side` once this turn has ended. Null until it is known. */
  awaited: number[] | null;
  /** From 0 up to 1. It picks the target that is suggested to a foe, and is kept so that a reload suggests the same. */
  whim: number;
}

export interface Fight {
  encounter: string | null;
  name: string;
  date: string;
  /** Of the game, when it began. */
  version: string;
  /** With the party first. */
  fighters: Fighter[];
  /** Places in `fighters`. It is empty until it is settled. */
  order: number[];
  round: number;
  turn: Turn;
  hasHadAction: boolean;
  hasHadFall: boolean;
  /** The party's toll was set by hand before anyone acted. */
  beganHurt: boolean;
  /** The game changed while it was under way. */
  isMixed: boolean;
  seen: { digest: string; tracks: string[] };
}

/** Whose turns are played with dice from the table. */
export type RealDice = "nobody" | "party" | "everyone";

export interface Table {
  fight: Fight | null;
  realDice: RealDice;
}

export function profileOf(fighter: Fighter): Profile {
  return findProfile(fighter.address) as Profile;
}

export function seenOf(profile: Profile): Fighter["seen"] {
  return { digest: profile.digest, actions: profile.actions.map(({ name }) => name) };
}

export function seenRules(): Fight["seen"] {
  return { digest: COMBAT.rules.digest, tracks: COMBAT.rules.tracks.map(({ key }) => key) };
}

export function namesFor(profiles: Profile[]): string[] {
  return profiles.map(({ name }, at) => {
    const namesakes = (some: Profile[]) => some.filter((other) => other.name === name).length;
    return namesakes(profiles) > 1 ? `${name} ${namesakes(profiles.slice(0, at + 1))}` : name;
  });
}

export function newFight(lineup: Lineup, encounter?: Encounter): Fight {
  const profiles = [...lineup.party, ...lineup.foes].map((address) => findProfile(address) as Profile);
  const names = namesFor(profiles);
  const fighters = profiles.map((profile, at) => ({
    address: profile.address,
    name: names[at],
    isFoe: at >= lineup.party.length,
    isOut: false,
    tracks: COMBAT.rules.tracks.map(() => null),
    full: COMBAT.rules.tracks.map(() => 0),
    used: profile.actions.map(() => 0),
    initiative: null,
    seen: seenOf(profile),
  }));
  return {
    encounter: encounter?.id ?? null,
    name: encounter?.name ?? t("fight_unnamed"),
    date: dateToday(),
    version: GAME.version,
    fighters,
    order: [],
    round: 0,
    turn: { place: -1, stage: "ended", offer: null, underWay: null, awaited: [], whim: 0 },
    hasHadAction: false,
    hasHadFall: false,
    beganHurt: false,
    isMixed: false,
    seen: seenRules(),
  };
}

export function sideOf(fight: Fight, isFoe: boolean): Fighter[] {
  return fight.fighters.filter((one) => one.isFoe === isFoe);
}

export function standing(fight: Fight, isFoe: boolean): Fighter[] {
  return sideOf(fight, isFoe).filter(({ isOut }) => !isOut);
}

export function resultOf(fight: Fight): "won" | "lost" | null {
  if (!standing(fight, false).length) return "lost";
  return standing(fight, true).length ? null : "won";
}

/** Whose turn it is. */
export function actorIn(fight: Fight): Fighter {
  return fight.fighters[fight.order[fight.turn.place]];
}

/** Such a track starts at the field's value, and the rules never raise it above that. */
export function isField(fighter: Fighter, track: number): boolean {
  return Object.hasOwn(profileOf(fighter).values, COMBAT.rules.tracks[track].key);
}

/** The share of the party's `toll` tracks that is gone. */
export function tollOf(fight: Fight): number {
  const cells = sideOf(fight, false).flatMap(({ tracks, full }) =>
    COMBAT.rules.toll.map((track) => ({ full: full[track], gone: Math.max(0, full[track] - (tracks[track] ?? 0)) })),
  );
  return sum(cells.map(({ gone }) => gone)) / Math.max(1, sum(cells.map(({ full }) => full)));
}
