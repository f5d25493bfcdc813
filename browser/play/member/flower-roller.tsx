// A resonance roll: pick a triad, roll, and give the dice out.

import { toggled, unique } from "../../shared/lists";
import { capitalised } from "../../shared/text";
import { RESONANCE } from "../dice/listed";
import { rolled } from "../dice/typing";
import { findEntry, GAME } from "../game/game";
import { listed, t } from "../game/words";
import { useMember } from "../parts/at-table";
import { Button, Select, TextField } from "../parts/controls";
import { DiceEntry, DiceShown } from "../parts/dice";
import { Row } from "../parts/layout";
import { nameFor } from "../rules/character";
import { giftLine, givenDie, holding, legalTriads } from "../rules/flower";
import { sceneOf } from "../rules/journey";
import type { Member } from "../rules/table";
import { tell } from "../rules/telling";
import { EMPTY_HAND, type Hand } from "../store/drafts";
import { Flower } from "./flower";

const PLAIN = { key: false, successOn: 0 };

export function FlowerRoller({ member }: { member: Member }) {
  const { save, draft } = useMember(member);
  const { picked, dice, typed } = draft.hand;
  const legal = legalTriads(member.who.flower);
  const open = legal.filter((triad) => picked.every((at) => triad.includes(at))).flat();
  const hold = (values: Partial<Hand>) => save.enter((next) => Object.assign(next.hand, values));
  function roll() {
    const [faces] = rolled([typed], [3], RESONANCE);
    save.change((_, { hand }) => {
      tell(t("log_rolls", { name: nameFor(member.who), what: listed(faces) }));
      hand.dice = faces;
    });
  }
  const isRolled = dice.length > 0;
  return (
    <>
      <Flower
        hexes={member.who.flower}
        picked={picked}
        isOpen={(at) => !isRolled && (open.includes(at) || picked.includes(at))}
        onPress={(at) => hold({ picked: toggled(picked, at) })}
      />
      {picked.length < 3 && <p class="hint">{t(legal.length ? "pick_three" : "spent")}</p>}
      {picked.length === 3 && !isRolled && (
        <DiceEntry
          dice={RESONANCE}
          typed={[typed]}
          exactly={3}
          onType={([text]) => hold({ typed: text })}
          onRoll={roll}
        />
      )}
      {isRolled && <GivingDice member={member} />}
    </>
  );
}

function GivingDice({ member }: { member: Member }) {
  const { save, draft, change } = useMember(member);
  const { picked, dice, names } = draft.hand;
  const verdict = RESONANCE.verdict([dice], PLAIN, 0);

  function swap(place: number, face: number) {
    save.enter(({ hand }) => {
      hand.dice = dice.with(dice.indexOf(face), dice[place]).with(place, face);
    });
  }

  function clear() {
    change(({ who }, _, { hand }) => {
      tell(t("log_clears", { name: nameFor(who) }));
      hand.dice = [];
    });
  }

  function apply() {
    change(({ who, id }, { journey }, next) => {
      tell(t("log_resonance", { name: nameFor(who), faces: listed(dice.toSorted()), what: verdict }));
      for (const [place, at] of picked.entries()) {
        const [before, gift] = [who.flower[at], givenDie(who.flower[at], dice[place])];
        const known = findEntry("afflictions", names[place]);
        const affliction = known ? holding("affliction", known.id) : { ...gift[0], name: names[place].trim() };
        if (gift[1] !== "unchanged") tell(capitalised(giftLine(before, gift)));
        who.flower[at] = gift[1] === "afflicted" ? affliction : gift[0];
      }
      if (journey && sceneOf(journey)?.checks) journey.checks[id] = (journey.checks[id] ?? 0) + 1;
      Object.assign(next, { hand: EMPTY_HAND, actor: null });
    });
  }

  return (
    <>
      <div class="rolled verdict" role="status">
        <DiceShown dice={RESONANCE} faces={[dice.toSorted()]} twist={PLAIN} />
        {verdict}
      </div>
      <p class="hint">{t("give_dice")}</p>
      {picked.map((at, place) => {
        const hex = member.who.flower[at];
        const gift = givenDie(hex, dice[place]);
        return (
          <Row key={at} class="gift">
            <Select
              label={t("die_for", { name: hex.name || `${t("empty_hex")} (${at + 1})` })}
              options={unique(dice.toSorted()).map((face) => ({ id: String(face), name: String(face) }))}
              value={String(dice[place])}
              onChoose={(face) => swap(place, Number(face))}
            />
            <span>{capitalised(giftLine(hex, gift))}</span>
            {gift[1] === "afflicted" && (
              <TextField
                label={t("affliction")}
                value={names[place]}
                suggestions={GAME.entries.afflictions.map(({ name }) => name)}
                onType={(name) => save.enter(({ hand }) => hand.names.splice(place, 1, name))}
              />
            )}
          </Row>
        );
      })}
      <Row>
        <Button class="main" onPress={apply}>
          {t("apply")}
        </Button>
        <Button onPress={clear}>{t("clear_dice")}</Button>
      </Row>
    </>
  );
}
