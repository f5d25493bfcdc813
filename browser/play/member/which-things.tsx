// The player's say in what is calmed, mended or cured.

import { upTo } from "../../shared/lists";
import { capitalised } from "../../shared/text";
import type { Effect } from "../game/data";
import { t } from "../game/words";
import { Select } from "../parts/controls";
import { nameFor } from "../rules/character";
import { hexName } from "../rules/flower";
import type { Member } from "../rules/table";
import { unheard } from "../rules/telling";
import { tendable, tendOnce } from "../rules/tending";
import type { Spot } from "../rules/wearing";

/** Two things of one name are told apart by their hexes. */
export function optionsFor({ who }: Member, spots: Spot[]) {
  return spots.map(({ key, hex, at }) => {
    const hasNamesake = spots.some((other) => other.key !== key && other.hex.name === hex.name);
    if (at === undefined) return { id: key, name: hex.name || t(hex.holds) };
    return {
      id: key,
      name: hasNamesake && hex.name ? `${hex.name} (${at + 1})` : capitalised(hexName(who.flower, at)),
    };
  });
}

interface Props {
  member: Member;
  /** The member is not the one whose power it is. */
  isAlly: boolean;
  effect: Effect;
  points: number;
  chosen?: string[];
  onChoose: (chosen: string[]) => void;
}

/** A list for each point, unless there are points enough for everything. */
export function WhichThings({ member, isAlly, effect, points, chosen = [], onChoose }: Props) {
  if (tendable(member, effect).length < 2) return null;
  const copy: Member = JSON.parse(JSON.stringify(member));
  const picks = upTo(points).map((point) => {
    const options = optionsFor(copy, tendable(copy, effect));
    const key = (options.find(({ id }) => id === chosen[point]) ?? options[0])?.id ?? "";
    unheard(() => tendOnce(copy, effect, key));
    return { options, key };
  });
  if (!tendable(copy, effect).length) return null;
  const keys = picks.map(({ key }) => key);
  const label = t(`which_to_${effect.gain}`) + (isAlly ? `: ${nameFor(member.who)}` : "");
  return picks.map(({ options, key }, point) => (
    <Select
      key={point}
      label={points > 1 ? `${label} (${point + 1})` : label}
      options={options}
      value={key}
      onChoose={(next) => onChoose(keys.with(point, next))}
    />
  ));
}
