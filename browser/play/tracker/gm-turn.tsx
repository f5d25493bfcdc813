import { present } from "../../shared/lists";
import { anyOf } from "../../shared/random";
import type { Action } from "../game/data";
import { t } from "../game/words";
import { EffectsAtWork, Offers, powersToOffer } from "../member/powers";
import { Button, Select } from "../parts/controls";
import { More, Panel, Row } from "../parts/layout";
import { nameFor } from "../rules/character";
import { atWork, type Situation } from "../rules/effects";
import { defenceCost, passTurn, takeAction, usesLeftOf, whyNotTaken } from "../rules/gm";
import { NO_ROLL } from "../rules/rolls";
import { encounterOf, type Fight, type Member, stageOf, standing } from "../rules/table";
import { roundTitle } from "./players-turn";
import { useFight } from "./standing";

export function GmTurn({ fight }: { fight: Fight }) {
  const { save, table, draft, goal, move } = useFight(fight);
  const { first, last, turns } = stageOf(table, fight);
  const targets = standing(table);
  const target = targets.find(({ id }) => id === draft.target) ?? targets[0];
  const aimAt = (id: number) => save.enter((next) => Object.assign(next, { target: id }));
  const attack: Situation = { occasions: ["aimed", "attacked"], members: [target], goal };
  const offers = powersToOffer(table, target, attack).length;
  const title = roundTitle(fight, t("gm_turn", { n: fight.gmTurn, total: Math.max(turns, fight.gmTurn) }));
  return (
    <Panel title={title} arrival={`${fight.round} ${fight.gmTurn}`} class="kind-encounters">
      <Row class="adding">
        <Select
          label={t("target")}
          options={targets.map(({ id, who }) => ({ id: String(id), name: nameFor(who) }))}
          value={String(target.id)}
          onChoose={(id) => aimAt(Number(id))}
        />
        <Button repeats onPress={() => aimAt(anyOf(targets).id)}>
          {t("at_random")}
        </Button>
      </Row>
      <EffectsAtWork effects={atWork(table, attack)} member={target} />
      {offers > 0 && (
        <More title={t("could_use", { n: offers })}>
          <Offers member={target} now={attack} />
        </More>
      )}
      {encounterOf(fight)
        .actions.slice(first, last)
        .map((action, at) => (
          <ActionRow key={first + at} fight={fight} action={action} target={target} />
        ))}
      <Row class="ending-turn">
        <Button onPress={() => move((next, now) => passTurn(next, now, goal))}>{t("pass")}</Button>
      </Row>
    </Panel>
  );
}

function ActionRow({ fight, action, target }: { fight: Fight; action: Action; target: Member }) {
  const { table, draft, goal, move } = useFight(fight);
  const { agreed } = draft.roll;
  const cost = defenceCost(table, { action, target, goal, agreed });
  const [refusal, left] = [whyNotTaken(fight, action), usesLeftOf(fight, action)];
  const take = (isDefended: boolean) => () =>
    move((next, now, entered) => {
      const victim = next.party.find(({ id }) => id === target.id);
      if (victim) takeAction(next, now, { action, target: victim, goal, agreed }, isDefended);
      entered.roll = NO_ROLL;
    });
  const notes = present([
    left !== null && t("uses_left", { n: left }),
    cost !== action.cost && t("defence_costs", { n: cost }),
    refusal ?? (fight.pool < cost && t("not_enough", { what: t("advantage_pool") })),
  ]);
  return (
    <div class="move" role="group" aria-label={action.name}>
      <p class="row action">
        <b class="number">{action.cost}</b>
        <b>{action.name}</b> <span class="effect">{action.line || t("story_only")}</span> {action.text}{" "}
        <small class="reason">{notes.join(" ")}</small>
      </p>
      <Row>
        <Button refused={Boolean(refusal)} onPress={take(false)}>
          {t("take")}
        </Button>
        <Button refused={Boolean(refusal) || fight.pool < cost} onPress={take(true)}>
          {t("defend")}
        </Button>
      </Row>
    </div>
  );
}
