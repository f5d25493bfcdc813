// The steps and dots that a power's use is paid with.

import { capitalised } from "../../shared/text";
import type { Power } from "../game/data";
import { FLOWER } from "../game/game";
import { giftLine, holding, paid, replaceHex, strongest } from "./flower";
import type { Member } from "./table";
import { tell } from "./telling";

/** An item that is in no hex wears out just the same. */
export function hexOf(owner: Member, power: Power) {
  return strongest(owner.who, power.address) ?? { ...holding("item", power.id), dots: owner.dots[power.id] ?? 0 };
}

export function wear(owner: Member, power: Power): void {
  const [hex, isInAHex] = [hexOf(owner, power), Boolean(strongest(owner.who, power.address))];
  const result = paid(hex, FLOWER);
  tell(capitalised(giftLine(hex, result)));
  if (isInAHex) {
    replaceHex(owner.who, hex, result[0]);
    return;
  }
  owner.dots[power.id] = result[0].dots;
  if (result[0].holds === "empty") owner.who.items.splice(owner.who.items.indexOf(power.id), 1);
}
