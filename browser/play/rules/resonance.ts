// A resonance roll on a triad: the effects that count in it, and what it does to the flower.

import { sum, upTo } from "../../shared/lists";
import { capitalised } from "../../shared/text";
import { type Aids, aidsOf } from "../dice/aids";
import type { Hex } from "../game/data";
import { FLOWER, findEntry } from "../game/game";
import type { Hand } from "../store/drafts";
import { powersOf } from "./character";
import { type AtWork, atWork, counted, covers, setToWork, total, useUp } from "./effects";
import { giftLine, givenDie, holding, livesOf } from "./flower";
import { effectsHeld, type Offer, offersOf } from "./offers";
import { happen, use } from "./powers";
import type { Member, Table } from "./table";
import { tell } from "./telling";

export function effectsIn(table: Table, member: Member, triad: number[]): AtWork[] {
  return atWork(table, { occasions: ["resonance"], members: [member], triad });
}

/** `agreed` is as for `counted`. */
export function aidsIn(table: Table, member: Member, triad: number[], agreed: readonly string[] = []): Aids {
  const effects = counted(effectsIn(table, member, triad), agreed);
  return aidsOf((gain) => total(table, effects, gain));
}

/** The powers that could be used in this roll, whether or not they can be paid for. */
function offersIn(table: Table, roller: Member, picked: number[]): Offer[] {
  return table.party.flatMap((owner) => {
    const isRoller = owner.id === roller.id;
    // Nothing in another's flower is among the three.
    const offers = powersOf(owner.who).flatMap((power) => offersOf(owner, power, isRoller ? picked : []));
    return offers.filter((offer) =>
      effectsHeld(table, offer, "").some(
        (effect) => effect.isForResonance && (effect.countsAt.length ? covers(owner, effect, roller) : isRoller),
      ),
    );
  });
}

function needsNoAsking({ isFree, effects }: Offer): boolean {
  return !effects.some((effect) => effect.needsStory) && (isFree || effects.every((effect) => effect.isDrawback));
}

export function choicesIn(table: Table, roller: Member, triad: number[]): Offer[] {
  return offersIn(table, roller, triad).filter((offer) => !needsNoAsking(offer));
}

/** The places in the hand whose cost is not paid. Unless the player has said, those that have least left to lose. */
export function sparedIn({ who }: Member, { picked, dice, spared }: Hand, spare: number): number[] {
  const costly = upTo(dice.length).filter((place) => FLOWER.costFaces.includes(dice[place]));
  const livesAt = (place: number) => livesOf(who.flower[picked[place]]);
  const wanted = spared ?? costly.toSorted((one, other) => livesAt(one) - livesAt(other));
  return wanted.filter((place) => costly.includes(place)).slice(0, spare);
}

export function giftTo(hex: Hex, die: number, isSpared: boolean): [Hex, string] {
  return isSpared ? [hex, "spared"] : givenDie(hex, die);
}

/** Gives each hex its die, and returns the gains that are to follow. Their conditions are read before the costs. */
export function payCosts(table: Table, member: Member, hand: Hand, agreed: readonly string[]): AtWork[] {
  const { picked, dice, names } = hand;
  const { flower } = member.who;
  const spared = sparedIn(member, hand, aidsIn(table, member, picked, agreed).spare);
  useUp(effectsIn(table, member, picked));
  for (const offer of offersIn(table, member, picked).filter(needsNoAsking)) use(table, offer, { goal: "" });
  for (const [place, at] of picked.entries()) {
    const [before, gift] = [flower[at], giftTo(flower[at], dice[place], spared.includes(place))];
    const known = findEntry("afflictions", names[place]);
    const affliction = known ? holding("affliction", known.id) : { ...gift[0], name: names[place].trim() };
    if (gift[1] !== "unchanged") tell(capitalised(giftLine(before, gift)));
    flower[at] = gift[1] === "afflicted" ? affliction : gift[0];
  }
  return setToWork(member).filter(({ effect }) => effect.isForResonance && !effect.countsAt.length);
}

/** What `hand.things` knows a gain by. */
export function keyInHand({ power, effect }: AtWork): string {
  return `${power.address} ${power.effects.indexOf(effect)}`;
}

export function finishRoll(table: Table, member: Member, hand: Hand, agreed: readonly string[]): void {
  const afterwards = payCosts(table, member, hand, agreed);
  for (const one of afterwards) happen(table, one, "", hand.things?.[keyInHand(one)]);
  useUp(afterwards);
}

export function pipsTurned({ turned }: Hand): number {
  return sum(turned?.to.map((face, at) => Math.abs(face - turned.from[at])) ?? []);
}
