// Which hexes feed each other: as arrows on the flower, and in words.

import { unique } from "../../shared/lists";
import { capitalised } from "../../shared/text";
import type { Hex } from "../game/data";
import { FLOWER } from "../game/game";
import { listed, t } from "../game/words";
import { hexName } from "../rules/flower";
import { type Feeding, feedingsIn } from "../rules/neighbours";

/** In widths of a hex, as are the shapes. Each shape points along the x axis. */
const ROW_HEIGHT = Math.sqrt(3) / 2;
const HEX_HEIGHT = 2 / Math.sqrt(3);
const BELOW_THE_NAMES = 0.19;
const ONE_WAY = "M.14 0L-.01 .1V.032H-.14V-.032H-.01V-.1Z";
const BOTH_WAYS = "M.18 0L.05 .095V.03H-.05V.095L-.18 0L-.05-.095V-.03H.05V-.095Z";

const ACROSS = Math.max(...FLOWER.rows);
const CENTRES = FLOWER.rows.flatMap((length, row) =>
  Array.from({ length }, (_, column) => ({
    x: (ACROSS - length + 1) / 2 + column,
    y: HEX_HEIGHT / 2 + row * ROW_HEIGHT,
  })),
);

function feedersOf(feedings: Feeding[], to: number): number[] {
  return unique(feedings.filter(({ at }) => at === to).flatMap(({ feeders }) => feeders));
}

/** What a screen reader says of a hex, in place of its arrows. */
export function feedingFacts(hexes: Hex[], feedings: Feeding[], at: number): string[] {
  const fed = unique(feedings.filter(({ feeders }) => feeders.includes(at)).map((feeding) => feeding.at));
  return Object.entries({ hex_fed_by: feedersOf(feedings, at), hex_feeds: fed })
    .filter(([, others]) => others.length)
    .map(([label, others]) => t(label, { names: listed(others.map((other) => hexName(hexes, other))) }));
}

/** Each lies on the edge between two hexes, and points at the one that is fed. */
export function Arrows({ feedings }: { feedings: Feeding[] }) {
  const arrows = CENTRES.flatMap((end, to) =>
    feedersOf(feedings, to).flatMap((from) => {
      const start = CENTRES[from];
      const isMutual = feedersOf(feedings, from).includes(to);
      const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
      const y = (start.y + end.y) / 2 + (start.y === end.y ? BELOW_THE_NAMES : 0);
      const transform = `translate(${(start.x + end.x) / 2} ${y}) rotate(${degrees})`;
      if (isMutual && from > to) return [];
      return [<path key={`${from} ${to}`} d={isMutual ? BOTH_WAYS : ONE_WAY} transform={transform} />];
    }),
  );
  const height = HEX_HEIGHT + (FLOWER.rows.length - 1) * ROW_HEIGHT;
  return arrows.length ? (
    <svg viewBox={`0 0 ${ACROSS} ${height}`} aria-hidden="true">
      {arrows}
    </svg>
  ) : null;
}

export function Feedings({ hexes }: { hexes: Hex[] }) {
  const feedings = feedingsIn(hexes);
  function namesOf(feeders: number[]): string {
    const things = feeders.filter((at) => hexes[at].holds !== "empty").map((at) => hexName(hexes, at));
    const n = feeders.length - things.length;
    return listed([...things, ...(n ? [t("empty_hexes", { n })] : [])]);
  }
  return feedings.length ? (
    <ul class="feedings" aria-label={t("neighbours")}>
      {feedings.map(({ at, line, feeders }) => (
        <li key={`${at} ${line}`} class={feeders.length ? "fed" : undefined}>
          <b>
            {capitalised(
              t(feeders.length ? "fed_by" : "not_fed", { thing: hexName(hexes, at), names: namesOf(feeders) }),
            )}
          </b>{" "}
          {line}
        </li>
      ))}
    </ul>
  ) : null;
}
