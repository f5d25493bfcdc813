// A resonance roll: pick a triad, roll, change the dice as effects allow, and give them out.

import { toggled } from "../../shared/lists";
import { RESONANCE } from "../dice/listed";
import { rolled } from "../dice/typing";
import { listed, t } from "../game/words";
import { useMember } from "../parts/at-table";
import { DiceEntry } from "../parts/dice";
import { nameFor } from "../rules/character";
import { legalTriads } from "../rules/flower";
import { whyNotUsable } from "../rules/offers";
import { aidsIn, choicesIn, effectsIn } from "../rules/resonance";
import type { Member } from "../rules/table";
import { tell } from "../rules/telling";
import type { Hand } from "../store/drafts";
import { Chances, TriadChances } from "./chances";
import { ChangingDice } from "./changing-dice";
import { Feedings } from "./feeding";
import { Flower } from "./flower";
import { GivingDice } from "./giving-dice";
import { EffectsAtWork } from "./powers";

export function FlowerRoller({ member }: { member: Member }) {
  const { save, draft } = useMember(member);
  const { picked, dice } = draft.hand;
  const legal = legalTriads(member.who.flower);
  const open = legal.filter((triad) => picked.every((at) => triad.includes(at))).flat();
  const isRolled = dice.length > 0;
  return (
    <>
      <Flower
        hexes={member.who.flower}
        picked={picked}
        isOpen={(at) => !isRolled && (open.includes(at) || picked.includes(at))}
        onPress={(at) => save.enter(({ hand }) => Object.assign(hand, { picked: toggled(picked, at) }))}
      />
      {picked.length < 3 && <p class="hint">{t(legal.length ? "pick_three" : "spent")}</p>}
      {picked.length === 3 && !isRolled && <Throwing member={member} />}
      {isRolled && <ChangingDice member={member} />}
      {isRolled && <GivingDice member={member} />}
      {!isRolled && <Feedings hexes={member.who.flower} />}
      <Chances member={member} />
    </>
  );
}

function Throwing({ member }: { member: Member }) {
  const { save, table, draft } = useMember(member);
  const { picked, typed } = draft.hand;
  const offers = choicesIn(table, member, picked).filter((offer) => !whyNotUsable(table, offer, ""));
  const hold = (values: Partial<Hand>) => save.enter((next) => Object.assign(next.hand, values));
  function roll() {
    const [faces] = rolled([typed], [3], RESONANCE);
    save.change((_, { hand }) => {
      tell(t("log_rolls", { name: nameFor(member.who), what: listed(faces) }));
      hand.dice = faces;
    });
  }
  return (
    <>
      <TriadChances aids={aidsIn(table, member, picked, draft.roll.agreed)} />
      <EffectsAtWork effects={effectsIn(table, member, picked)} member={member} />
      {offers.length > 0 && (
        <p class="hint">{t("offered_after_throw", { names: listed(offers.map(({ power }) => power.name)) })}</p>
      )}
      <DiceEntry
        dice={RESONANCE}
        typed={[typed]}
        exactly={3}
        onType={([text]) => hold({ typed: text })}
        onRoll={roll}
      />
    </>
  );
}
