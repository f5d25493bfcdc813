// A fight that was saved under another version of the game. It stays as it is until the GM has it follow today's.

import { present, unique, upTo } from "../../../shared/lists";
import { t } from "../../game/words";
import { COMBAT, type Track } from "../data";
import { findProfile } from "../finding";
import { type Fight, type Fighter, profileOf, resultOf, seenOf, seenRules } from "./fight";

function isGone({ address }: Fighter): boolean {
  return !findProfile(address);
}

/** Its place in the saved fight, or -1 if it is new. */
function formerPlace(fight: Fight, { key, formerKeys }: Track): number {
  const places = [key, ...formerKeys].map((one) => fight.seen.tracks.indexOf(one));
  return places.find((place) => place >= 0) ?? placeBeforeRenaming(fight, key);
}

/** Only a field keeps its former names. Any other track is known again by its place, as an action is. */
function placeBeforeRenaming(fight: Fight, key: string): number {
  const keys = COMBAT.rules.tracks.map((track) => track.key);
  const place = formerPlacesOf(keys, fight.seen.tracks)[keys.indexOf(key)];
  const isField = COMBAT.profiles.some((profile) => Object.hasOwn(profile.values, key));
  const startedEmpty = fight.fighters.every((fighter) => fighter.full[place] === 0);
  return startedEmpty && !isField ? place : -1;
}

/** Each thing that is not as the fight was saved. */
export function newsFor(fight: Fight): string[] {
  const { tracks, digest } = COMBAT.rules;
  const newTracks = tracks.filter((track) => track.name && formerPlace(fight, track) < 0);
  const ofFighters = fight.fighters.map((fighter) => {
    if (isGone(fighter)) return t("fight_news_gone", { name: fighter.name });
    const profile = profileOf(fighter);
    return profile.digest !== fighter.seen.digest && t("fight_news_fighter", { name: profile.name });
  });
  const ofTracks = newTracks.map(({ name }) => t("fight_news_track", { name }));
  return unique(present([digest !== fight.seen.digest && t("fight_news_rules"), ...ofTracks, ...ofFighters]));
}

/** It cannot if a whole side is gone from the game. */
export function canFollow(fight: Fight): boolean {
  return [false, true].every((isFoe) => fight.fighters.some((one) => one.isFoe === isFoe && !isGone(one)));
}

export function follow(fight: Fight): void {
  fight.isMixed ||= !resultOf(fight) || fight.fighters.some(isGone);
  dropTheGone(fight);
  const places = COMBAT.rules.tracks.map((track) => formerPlace(fight, track));
  for (const [at, fighter] of fight.fighters.entries()) {
    const seen = seenOf(profileOf(fighter));
    const formerActions = formerPlacesOf(seen.actions, fighter.seen.actions);
    if (at === fight.order[fight.turn.place]) followTurn(fight, formerActions);
    fighter.used = formerActions.map((place) => fighter.used[place] ?? 0);
    fighter.tracks = places.map((place) => fighter.tracks[place] ?? null);
    fighter.full = places.map((place) => fighter.full[place] ?? 0);
    fighter.seen = seen;
  }
  fight.seen = seenRules();
}

/** One with a new name is taken for the one that stood in its place, if that one is gone. */
function formerPlacesOf(names: string[], formerNames: string[]): number[] {
  return names.map((name, at) => {
    const isInItsPlace = formerNames[at] === name || !(formerNames.includes(name) || names.includes(formerNames[at]));
    return isInItsPlace ? at : formerNames.indexOf(name);
  });
}

function followTurn({ turn }: Fight, formerActions: number[]): void {
  if (turn.stage === "choosing") turn.stage = "offering";
  turn.offer = null;
  if (!turn.underWay) return;
  turn.underWay.action = formerActions.indexOf(turn.underWay.action);
  if (turn.underWay.action < 0) Object.assign(turn, { stage: "ended", underWay: null });
}

function dropTheGone(fight: Fight): void {
  const { order, turn } = fight;
  const kept = upTo(fight.fighters.length).filter((at) => !isGone(fight.fighters[at]));
  const renumbered = (places: number[]) => places.filter((at) => kept.includes(at)).map((at) => kept.indexOf(at));
  if (!kept.includes(order[turn.place])) Object.assign(turn, { stage: "ended", underWay: null, awaited: [] });
  turn.awaited &&= renumbered(turn.awaited);
  turn.place = order.slice(0, turn.place + 1).filter((at) => kept.includes(at)).length - 1;
  fight.order = renumbered(order);
  fight.fighters = kept.map((at) => fight.fighters[at]);
}
