// How long a flower lasts with careful play, as in Harmony's sim/flower/. Copies of it are rolled until they are spent.

import { present, sum, unique, upTo } from "../../shared/lists";
import { seeded } from "../../shared/random";
import { AIDS, type Aids, aidsOf, type Play, playWith } from "../dice/aids";
import type { Effect, Power } from "../game/data";
import { entryOf, FLOWER } from "../game/game";
import { powersOf } from "./character";
import { type AtWork, amountOf, asks, holds } from "./effects";
import { givenDie, legalTriads, livesOf, placesOf } from "./flower";
import { usesLeft } from "./offers";
import type { Member, Table } from "./table";
import { unheard } from "./telling";
import { TENDING, tendOnce, whyInVain } from "./tending";

export const MOST_ROLLS = 1000;
const TRIALS = 1000;
/** In all trials together, so that a phone is not kept waiting by a flower that lasts long. */
const ENOUGH_ROLLS = 30_000;
const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];
/** In place of a die whose cost is not paid. */
const SPARED = 0;

/** Some effects of one power. It has `uses` if they are limited, and otherwise counts in every roll that it fits. */
interface Help {
  power: Power;
  effects: Effect[];
  uses: number | null;
}

/** A gain that holds in one roll. */
interface Gain {
  help: Help;
  effect: Effect;
  amount: number;
}

/** Eight flowers in ten last from `low` to `high` rolls. One `isEndless` if a copy outlasted MOST_ROLLS. */
export interface Lifetime {
  mean: number;
  low: number;
  high: number;
  isEndless: boolean;
}

function aidsDice({ effects }: Help): boolean {
  return effects.some(({ gain }) => !TENDING.includes(gain));
}

/** A player who wants the flower to last pays for nothing, but spends limited uses. */
function helpsOf(table: Table, member: Member): Help[] {
  const isCounted = (effect: Effect) =>
    effect.isForResonance &&
    [...AIDS, ...TENDING].includes(effect.gain) &&
    effect.target !== "ally" &&
    !asks(table, effect);
  const powers = new Set(powersOf(member.who));
  const helps: Help[] = [];
  for (const power of powers) {
    const effects = power.effects.filter(isCounted);
    const free = effects.filter((effect) => power.isFree || effect.isPassive);
    const limited = Object.values(power.cost).some(Boolean) ? [] : effects.filter((effect) => !free.includes(effect));
    const uses = usesLeft(member, power) ?? power.uses?.times ?? 0;
    helps.push({ power, effects: limited, uses }, { power, effects: free, uses: null });
    // An emotion that is stirred brings its own effects.
    const stirred = effects.map(({ gain, amount }) => gain === "stir" && entryOf("emotions", String(amount)));
    for (const emotion of present(stirred)) powers.add(emotion);
  }
  return helps.filter(({ effects }) => effects.length);
}

function aidsFrom(gains: Gain[]): Aids {
  return aidsOf((name) => gains.reduce((total, { effect, amount }) => total + (effect.gain === name ? amount : 0), 0));
}

/** One copy of a character, whose flower is worn out. */
class Trial {
  private readonly member: Member;
  private readonly table: Table;
  private readonly used = new Map<Help, number>();
  /** The powers that count without a hex. An emotion that is yet to be stirred is not one of them. */
  private readonly outside: Power[];

  constructor(
    original: Member,
    private readonly helps: Help[],
    private readonly random: () => number,
  ) {
    const { who, dots } = original;
    this.member = { ...original, who: { ...who, flower: [...who.flower], loose: [...who.loose] }, dots: { ...dots } };
    this.table = { party: [this.member], fight: null, journey: null };
    this.outside = helps.length ? powersOf({ ...who, flower: [], loose: [] }) : [];
  }

  /** Returns the rolls that were made. */
  wearOut(): number {
    for (let rolls = 0; rolls < MOST_ROLLS; rolls += 1) {
      const legal = legalTriads(this.member.who.flower);
      if (!legal.length) return rolls;
      this.roll(legal);
    }
    return MOST_ROLLS;
  }

  private thrown(count: number): number[] {
    return upTo(count).map(() => 1 + Math.floor(this.random() * 6));
  }

  private gainsIn(triad: number[], helps: Help[]): Gain[] {
    const { member, table } = this;
    const gains = [];
    for (const help of helps) {
      const { power } = help;
      const isLoose = member.who.loose.some(({ id }) => id === power.id);
      if (!isLoose && !this.outside.includes(power) && !placesOf(member.who, power.address, triad).length) continue;
      for (const effect of help.effects.filter((one) => holds(table, member, power, one, triad))) {
        const one: AtWork = { key: "", owner: member, power, effect, asks: false, triad };
        gains.push({ help, effect, amount: amountOf(table, one) });
      }
    }
    return gains;
  }

  private roll(legal: number[][]): void {
    const { flower } = this.member.who;
    const triadsThrough = flower.map(() => 0);
    for (const triad of legal) for (const at of triad) triadsThrough[at] += 1;
    // A hex's last life is worth the triads that go with it.
    const harm = flower.map((hex, at) => (livesOf(hex) <= 1 ? 1 + triadsThrough[at] : 1 / livesOf(hex)));
    const triad = this.safestTriad(legal, harm);
    const gains = this.gainsIn(triad, this.helps);
    const first = this.thrown(3);
    const inUse = this.usedOn(first, gains);
    const dice = this.aided(first, aidsFrom(inUse));
    const harmByDie = triad.map((at) =>
      dice.map((die) => harm[at] * (livesOf(flower[at]) - livesOf(givenDie(flower[at], die)[0]))),
    );
    const harms = ORDERS.map(([one, two, three]) => harmByDie[0][one] + harmByDie[1][two] + harmByDie[2][three]);
    const order = ORDERS[harms.indexOf(Math.min(...harms))];
    for (const [to, at] of triad.entries()) [flower[at]] = givenDie(flower[at], dice[order[to]]);
    this.tendAfterwards(gains, inUse);
  }

  /** That of least expected harm, if each cost goes where it hurts least. */
  private safestTriad(legal: number[][], harm: number[]): number[] {
    const free = this.helps.filter((help) => help.uses === null && aidsDice(help));
    const helping = free.flatMap(({ power }) => placesOf(this.member.who, power.address));
    const bitOf = (at: number) => (helping.includes(at) ? 1 << at : 0);
    // Triads that share their helping hexes play alike, and most have none.
    const plays = new Map<number, Play>();
    const start = Math.floor(this.random() * legal.length);
    let safest = legal[start];
    let least = Number.POSITIVE_INFINITY;
    for (let step = 0; step < legal.length; step += 1) {
      const triad = legal[(start + step) % legal.length];
      const key = bitOf(triad[0]) | bitOf(triad[1]) | bitOf(triad[2]);
      const play = plays.get(key) ?? playWith(aidsFrom(this.gainsIn(triad, free)));
      plays.set(key, play);
      const expected = expectedHarm(play, triad, harm);
      if (expected < least - 1e-9) [safest, least] = [triad, expected];
    }
    return safest;
  }

  private canUse(help: Help): boolean {
    return help.uses !== null && (this.used.get(help) ?? 0) < help.uses;
  }

  private spend(help: Help): void {
    this.used.set(help, (this.used.get(help) ?? 0) + 1);
  }

  /** What is free, and each limited power that would improve the dice that have just been thrown. */
  private usedOn(faces: number[], gains: Gain[]): Gain[] {
    let inUse = gains.filter(({ help }) => help.uses === null);
    for (const help of this.helps.filter((one) => this.canUse(one) && aidsDice(one))) {
      const withIt = [...inUse, ...gains.filter((gain) => gain.help === help)];
      if (playWith(aidsFrom(withIt)).promise(faces) <= playWith(aidsFrom(inUse)).promise(faces)) continue;
      inUse = withIt;
      this.spend(help);
    }
    return inUse;
  }

  /** The dice as they end, in a random order. Those that cost are the lowest, and so are those that are spared. */
  private aided(faces: number[], aids: Aids): number[] {
    const play = playWith(aids);
    const kept = play.kept(faces);
    const turned = play.turned([...kept, ...this.thrown(3 - kept.length)]);
    const order = ORDERS[Math.floor(this.random() * ORDERS.length)];
    return order.map((at) => (at < aids.spare && FLOWER.costFaces.includes(turned[at]) ? SPARED : turned[at]));
  }

  /** A limited power is spent only if it does something. */
  private tendAfterwards(gains: Gain[], inUse: Gain[]): void {
    const tending = gains.filter(({ effect }) => TENDING.includes(effect.gain));
    for (const help of unique(tending.map((gain) => gain.help))) {
      const mayUse = !aidsDice(help) && this.canUse(help);
      const own = tending.filter((gain) => gain.help === help && (mayUse || inUse.includes(gain)));
      let hasActed = false;
      for (const effect of own.flatMap((gain) => upTo(gain.amount).map(() => gain.effect))) {
        if (whyInVain(this.member, effect)) continue;
        tendOnce(this.member, effect);
        hasActed = true;
      }
      if (mayUse && hasActed) this.spend(help);
    }
  }
}

function expectedHarm({ costs }: Play, [one, two, three]: number[], harm: number[]): number {
  const low = Math.min(harm[one], harm[two], harm[three]);
  const high = Math.max(harm[one], harm[two], harm[three]);
  const middle = harm[one] + harm[two] + harm[three] - low - high;
  return (1 - costs[0]) * low + (costs[2] + costs[3]) * middle + costs[3] * high;
}

/** The rolls that each of many copies lasts. The same flower always gets the same dice. */
export function* livesOfCopies(member: Member): Generator<number> {
  const helps = helpsOf({ party: [member], fight: null, journey: null }, member);
  const random = seeded(1);
  let [allRolls, rolls] = [0, 0];
  for (let trial = 0; trial < TRIALS && allRolls < ENOUGH_ROLLS && rolls < MOST_ROLLS; trial += 1) {
    unheard(() => {
      rolls = new Trial(member, helps, random).wearOut();
    });
    allRolls += rolls;
    yield rolls;
  }
}

export function lifetimeOf(lives: number[]): Lifetime {
  const rising = lives.toSorted((one, other) => one - other);
  const tenth = Math.floor(rising.length / 10);
  return {
    mean: sum(lives) / lives.length,
    low: rising[tenth],
    high: rising[rising.length - 1 - tenth],
    isEndless: lives.includes(MOST_ROLLS),
  };
}
