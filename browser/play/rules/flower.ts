// Hexes, as Harmony's rules/flower.py has them.

import { best, sum, upTo } from "../../shared/lists";
import type { Character, FlowerRules, Hex } from "../game/data";
import { entryOf, FLOWER, GAME, nameOf } from "../game/game";
import { t } from "../game/words";

export const EMPTY_HEX: Hex = { holds: "empty", id: "", name: "", dots: 0, step: 0, steps: [] };
export const HEXES = sum(FLOWER.rows);
const EVERY_PLACE = upTo(HEXES);
export const KINDS = { item: "items", emotion: "emotions", skill: "skills", affliction: "afflictions" } as const;
export type Thing = keyof typeof KINDS;

export function atStep(hex: Hex, step: number): Hex {
  return { ...hex, step, name: hex.steps[step - 1] };
}

export function holding(holds: Thing, id: string, step = 1): Hex {
  const hex = { ...EMPTY_HEX, holds, id, name: nameOf(KINDS[holds], id) };
  return holds === "emotion" ? atStep({ ...hex, steps: entryOf("emotions", id)?.steps ?? [id] }, step) : hex;
}

/** Each step of an emotion is a hex of its own. */
export function everyHex(holds: Thing): Hex[] {
  if (holds !== "emotion") return GAME.entries[KINDS[holds]].map(({ id }) => holding(holds, id));
  return GAME.entries.emotions.flatMap(({ id, steps }) => steps.map((_, at) => holding(holds, id, at + 1)));
}

export function addressOf(hex: Hex): string {
  return hex.holds === "empty" || !hex.id ? "" : `${KINDS[hex.holds]}/${hex.id}`;
}

export function legalTriads(hexes: Hex[], rules: FlowerRules = FLOWER): number[][] {
  return rules.triads.filter((triad) => triad.every((at) => hexes[at].holds !== "affliction"));
}

/** The hex afterwards, and a word for what happened to it. */
export function paid(hex: Hex, rules: FlowerRules = FLOWER): [Hex, string] {
  if (hex.holds === "item") {
    return hex.dots < rules.dots ? [{ ...hex, dots: hex.dots + 1 }, "dotted"] : [EMPTY_HEX, "destroyed"];
  }
  if (hex.holds === "emotion") return hex.step > 1 ? [atStep(hex, hex.step - 1), "weakened"] : [EMPTY_HEX, "faded"];
  return hex.holds === "skill" ? [EMPTY_HEX, "forgotten"] : [{ ...EMPTY_HEX, holds: "affliction" }, "afflicted"];
}

export function givenDie(hex: Hex, die: number, rules: FlowerRules = FLOWER): [Hex, string] {
  if (rules.costFaces.includes(die)) return paid(hex, rules);
  const surges = rules.surgeFaces.includes(die) && hex.holds === "emotion" && hex.step < hex.steps.length;
  return surges ? [atStep(hex, hex.step + 1), "surged"] : [hex, "unchanged"];
}

export function giftLine(before: Hex, [after, change]: [Hex, string]): string {
  return t(`gift_${change}`, { thing: before.name || t("empty_hex"), step: after.name });
}

/** An emotion's step, or the dots that it would take to destroy an item. */
export function strengthOf(hex: Hex): number {
  if (hex.holds === "item") return FLOWER.dots + 1 - hex.dots;
  return hex.holds === "emotion" ? hex.step : 1;
}

/** The costs that it would take to afflict a hex. */
export function livesOf(hex: Hex): number {
  if (hex.holds === "affliction") return 0;
  return hex.holds === "empty" ? 1 : 1 + strengthOf(hex);
}

/** The hexes that hold a thing, among those of a `triad` or of the whole flower. */
export function placesOf({ flower }: Character, address: string, triad = EVERY_PLACE): number[] {
  return triad.filter((at) => flower[at].id && address.endsWith(flower[at].id) && addressOf(flower[at]) === address);
}

export function strongest(who: Character, address: string, triad?: number[]): Hex | undefined {
  const inFlower = placesOf(who, address, triad).map((at) => who.flower[at]);
  return best([...inFlower, ...who.loose.filter((hex) => addressOf(hex) === address)], strengthOf);
}

export function hexName(hexes: Hex[], at: number): string {
  const { name, holds } = hexes[at];
  return name || `${t(holds === "empty" ? "empty_hex" : holds)} (${at + 1})`;
}

/** From the one that is in the fewest triads, to the one that is in the most. */
export function emptyHexes({ flower }: Character): number[] {
  const triads = (at: number) => FLOWER.triads.filter((triad) => triad.includes(at)).length;
  return EVERY_PLACE.filter((at) => flower[at].holds === "empty").sort((one, other) => triads(one) - triads(other));
}

/** An affliction goes where it closes the fewest triads, and an emotion where it shields the most. False if there is no room. */
export function place(who: Character, hex: Hex): boolean {
  if (!HEXES) {
    if (!strongest(who, addressOf(hex))) who.loose.push(hex);
    return true;
  }
  const at = emptyHexes(who).at(hex.holds === "affliction" ? 0 : -1);
  if (at !== undefined) who.flower[at] = hex;
  return at !== undefined;
}

/** For a game whose flower has changed size. Only empty hexes are dropped. */
export function fitted(hexes: Hex[]): Hex[] {
  const flower = [...hexes, ...upTo(Math.max(0, HEXES - hexes.length)).map(() => EMPTY_HEX)];
  const spare = upTo(flower.length).filter((at) => flower[at].holds === "empty");
  const dropped = spare.reverse().slice(0, flower.length - HEXES);
  return flower.filter((_, at) => !dropped.includes(at));
}
