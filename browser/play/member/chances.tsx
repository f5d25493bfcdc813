// The chances of a resonance roll on each triad, and how long the flower lasts.

import { useEffect, useState } from "preact/hooks";
import { capitalised } from "../../shared/text";
import { type Aids, playWith } from "../dice/aids";
import { RESULTS } from "../dice/resonance";
import { t } from "../game/words";
import { useTable } from "../parts/at-table";
import { Button } from "../parts/controls";
import { legalTriads } from "../rules/flower";
import { type Lifetime, lifetimeOf, livesOfCopies, MOST_ROLLS } from "../rules/lasting";
import { aidsIn } from "../rules/resonance";
import type { Member } from "../rules/table";
import { EMPTY_HAND } from "../store/drafts";

const HEADINGS = [...RESULTS, "no_cost"];
const SLICE_MS = 30;

/** One for each of HEADINGS. */
export function chancesWith(aids: Aids): number[] {
  const { results, costs } = playWith(aids);
  return [...results, costs[0]];
}

/** Only what is certain is 100%, and only what cannot happen is 0%. */
function percent(chance: number): string {
  const rounded = Math.round(100 * chance);
  if (rounded === 0 && chance > 0) return "<1%";
  return rounded === 100 && chance < 1 ? ">99%" : `${rounded}%`;
}

export function TriadChances({ aids }: { aids: Aids }) {
  return (
    <dl class="facets triad-chances">
      {chancesWith(aids).map((chance, at) => (
        <div key={HEADINGS[at]}>
          <dt>{t(HEADINGS[at])}</dt>
          <dd>{percent(chance)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Wearing flowers out takes a moment, so nothing is worked out until it is opened. */
export function Chances({ member }: { member: Member }) {
  const [isOpen, setOpen] = useState(false);
  if (!legalTriads(member.who.flower).length) return null;
  return (
    <details class="more chances" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("flower_chances")}</summary>
      {isOpen && <Lasts member={member} />}
      {isOpen && <EveryTriad member={member} />}
    </details>
  );
}

/** Null until it is known. It is worked out in slices, so that the page goes on answering. */
function useLifetime(member: Member): Lifetime | null {
  const { flower, loose, items, abilities, history, specialty, health, magic } = member.who;
  const bearing = JSON.stringify([flower, loose, items, abilities, history, specialty, health, magic, member.used]);
  const [known, setKnown] = useState<{ bearing: string; lifetime: Lifetime } | null>(null);
  useEffect(() => {
    const copies = livesOfCopies(member);
    const lives: number[] = [];
    let timer = setTimeout(work);
    function work() {
      const end = performance.now() + SLICE_MS;
      let copy = copies.next();
      for (; !copy.done; copy = copies.next()) {
        lives.push(copy.value);
        if (performance.now() > end) break;
      }
      if (copy.done) setKnown({ bearing, lifetime: lifetimeOf(lives) });
      else timer = setTimeout(work);
    }
    return () => clearTimeout(timer);
  }, [bearing]);
  return known?.bearing === bearing ? known.lifetime : null;
}

/** Few copies of a flower that lasts long are worn out, so a third digit would mean nothing. */
function roughly(rolls: number): number {
  return Number(Math.round(rolls).toPrecision(2));
}

function inWords({ mean, low, high, isEndless }: Lifetime) {
  if (isEndless) return <b>{t("flower_endless", { n: MOST_ROLLS })}</b>;
  return (
    <>
      <b>{t("flower_lasts", { n: roughly(mean) })}</b> {t("flower_range", { low: roughly(low), high: roughly(high) })}
    </>
  );
}

function Lasts({ member }: { member: Member }) {
  const lifetime = useLifetime(member);
  return (
    <>
      <p class="lasts" role="status">
        {lifetime ? inWords(lifetime) : t("working_it_out")}
      </p>
      <p class="hint">{t("flower_careful")}</p>
    </>
  );
}

function EveryTriad({ member }: { member: Member }) {
  const { save, table, draft } = useTable();
  const { flower } = member.who;
  const plain = String(chancesWith({ wider: 0, reroll: 0, nudge: 0, spare: 0 }));
  const all = legalTriads(flower).map((triad) => ({ triad, chances: chancesWith(aidsIn(table, member, triad)) }));
  const groups = new Map(all.map(({ chances }) => [String(chances), chances]));
  const rows = [...groups]
    .map(([key, chances]) => ({ key, chances, triads: all.filter((one) => String(one.chances) === key) }))
    .toSorted(({ chances: one }, { chances: other }) => other[0] - one[0] || one[2] - other[2] || other[3] - one[3]);
  const isRolled = draft.hand.dice.length > 0;

  function pick(triad: number[]) {
    save.enter((next) => Object.assign(next, { hand: { ...EMPTY_HAND, picked: triad } }));
    document.querySelector(".live-flower")?.scrollIntoView({ block: "center" });
  }

  return (
    <>
      <p class="hint">{t("chances_hint")}</p>
      {rows.map(({ key, triads }, at) => (
        <div key={key} class="triads">
          <TriadChances aids={aidsIn(table, member, triads[0].triad)} />
          {rows.length === 1 || (key === plain && at === rows.length - 1) ? (
            <p>{t(rows.length === 1 ? "every_triad" : "other_triads", { n: triads.length })}</p>
          ) : (
            triads.map(({ triad }) => (
              <Button key={String(triad)} class="tag" refused={isRolled} onPress={() => pick(triad)}>
                {triad.map((one) => capitalised(flower[one].name || t("hex_number", { n: one + 1 }))).join(" · ")}
              </Button>
            ))
          )}
        </div>
      ))}
    </>
  );
}
