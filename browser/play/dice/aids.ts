// The exact odds of a resonance roll with effects, as in Harmony's rules/mechanics/resonance/aids.py.
// The player wants the most successes, then the fewest failures, and then the fewest costs to pay.

import { sum, upTo } from "../../shared/lists";
import { FLOWER } from "../game/game";
import { RESULTS, resultOf } from "./resonance";

/** What effects add to one roll. Each is the gain of that name. */
export interface Aids {
  wider: number;
  reroll: number;
  nudge: number;
  spare: number;
}

/** The most that three dice can use. */
const MOST: Aids = { wider: 5, reroll: 3, nudge: 15, spare: 3 };
export const AIDS = Object.keys(MOST) as (keyof Aids)[];

export function aidsOf(amountOf: (gain: keyof Aids) => number): Aids {
  const within = (gain: keyof Aids) => Math.min(MOST[gain], amountOf(gain));
  return { wider: within("wider"), reroll: within("reroll"), nudge: within("nudge"), spare: within("spare") };
}

function throwsOf(count: number): number[][] {
  return count ? throwsOf(count - 1).flatMap((faces) => upTo(6).map((at) => [...faces, at + 1])) : [[]];
}

const THROWS = upTo(4).map(throwsOf);
/** Each has its lowest die first. */
const HANDS = THROWS[3].filter(([low, middle, high]) => low <= middle && middle <= high);
const HAND_NUMBERS = THROWS[3].map((faces) => HANDS.findIndex((hand) => String(hand) === String(faces.toSorted())));
/** The dice of a hand that may be kept, from all of them down to none. */
const KEEPINGS = [[0, 1, 2], [0, 1], [0, 2], [1, 2], [0], [1], [2], []];
/** More than any part of a promise, so that an earlier part counts before a later one. */
const OUTWEIGHS = 1000;

function numberOf([one, two, three]: number[]): number {
  return HAND_NUMBERS[36 * (one - 1) + 6 * (two - 1) + three - 1];
}

function firstBest<T>(choices: T[], score: (one: T) => number): T {
  const scores = choices.map(score);
  return choices[scores.indexOf(Math.max(...scores))];
}

/** How a roll is played with some aids, and what comes of it. */
export interface Play {
  /** The dice that are not rolled again. */
  kept(faces: number[]): number[];
  /** The dice after nudging, lowest first. */
  turned(faces: number[]): number[];
  /** How well a roll that shows these faces can be expected to end. More is better. */
  promise(faces: number[]): number;
  /** The chance of each of RESULTS. */
  results: number[];
  /** The chance of paying no cost, one, two and three. */
  costs: number[];
}

function workOut({ wider, reroll, nudge, spare }: Aids): Play {
  const results = HANDS.map((hand) => resultOf(hand, wider, FLOWER));
  const costs = HANDS.map((hand) => Math.max(0, hand.filter((face) => FLOWER.costFaces.includes(face)).length - spare));
  const merits = results.map(
    (result, at) => (Number(result === "success") * OUTWEIGHS - Number(result === "failure")) * OUTWEIGHS - costs[at],
  );
  const turned = HANDS.map((hand) => {
    const pipsTo = (other: number) => sum(hand.map((face, at) => Math.abs(face - HANDS[other][at])));
    const inReach = upTo(HANDS.length).filter((other) => pipsTo(other) <= nudge);
    return firstBest(inReach, (other) => merits[other] * OUTWEIGHS - pipsTo(other));
  });
  const endingsOf = (kept: number[]) => THROWS[3 - kept.length].map((thrown) => turned[numberOf([...kept, ...thrown])]);
  const promiseOf = (kept: number[]) => sum(endingsOf(kept).map((ending) => merits[ending])) * 6 ** kept.length;
  const allowed = KEEPINGS.filter((places) => places.length >= 3 - reroll);
  const kept = HANDS.map((hand) =>
    firstBest(
      allowed.map((places) => places.map((at) => hand[at])),
      promiseOf,
    ),
  );
  const promises = kept.map(promiseOf);

  const ways = HANDS.map(() => 0);
  for (const hand of HAND_NUMBERS) {
    for (const ending of endingsOf(kept[hand])) ways[ending] += 6 ** kept[hand].length;
  }
  const chanceOf = (holds: (hand: number) => boolean) => sum(ways.filter((_, hand) => holds(hand))) / sum(ways);
  return {
    kept: (faces) => kept[numberOf(faces)],
    turned: (faces) => HANDS[turned[numberOf(faces)]],
    promise: (faces) => promises[numberOf(faces)],
    results: RESULTS.map((name) => chanceOf((hand) => results[hand] === name)),
    costs: upTo(4).map((count) => chanceOf((hand) => costs[hand] === count)),
  };
}

const known = new Map<number, Play>();

export function playWith(aids: Aids): Play {
  const key = AIDS.reduce((number, gain) => number * (MOST[gain] + 1) + aids[gain], 0);
  const play = known.get(key) ?? workOut(aids);
  known.set(key, play);
  return play;
}
