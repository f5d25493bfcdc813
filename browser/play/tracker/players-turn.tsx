import { FIGHT_DICE } from "../dice/listed";
import { FIGHTS, nameOf } from "../game/game";
import { called, t } from "../game/words";
import { Button, Chips } from "../parts/controls";
import { Panel, Row } from "../parts/layout";
import { act, actorIn, canAct, whyNotPlayed } from "../rules/acting";
import { plan } from "../rules/agenda";
import { nameFor, stands } from "../rules/character";
import { NO_ROLL, reckon } from "../rules/rolls";
import { encounterOf, type Fight } from "../rules/table";
import { tell } from "../rules/telling";
import { Acting } from "./acting";
import { useFight } from "./standing";

export function roundTitle(fight: Fight, whose: string): string {
  const { rounds } = encounterOf(fight);
  return `${rounds ? t("round_of", { n: fight.round, total: rounds }) : `${t("round")} ${fight.round}`}: ${whose}`;
}

export function PlayersTurn({ fight }: { fight: Fight }) {
  const { save, table, draft, goal, move } = useFight(fight);
  const actor = actorIn(table, draft.actor);
  const waiting = table.party.filter(canAct);
  const intent = { goal, declaresAdvance: draft.declaresAdvance };
  const result = actor && waiting.includes(actor) ? reckon(table, actor, draft.roll, intent, FIGHT_DICE) : null;
  const { opening } = FIGHTS;

  /** What has been entered is played first, as it was declared, unless it is refused. */
  function endTurn() {
    move((next, now, entered) => {
      plan(now, { does: "endTurn" });
      const member = next.party.find(({ id }) => id === actor?.id);
      if (member && (result?.isEntered || result?.miscount)) {
        const advances = now.round > 0 && !FIGHTS.banksSurplus && intent.declaresAdvance;
        const attempt = { member, roll: draft.roll, intent, advances };
        const refusal = whyNotPlayed(next, now, attempt);
        if (refusal) tell(t("log_not_played", { name: nameFor(member.who), what: refusal }));
        else act(next, now, attempt);
      }
      Object.assign(entered, { roll: NO_ROLL, actor: null });
    });
  }

  function chooseActor(id: string) {
    save.enter((next) => Object.assign(next, { actor: Number(id), roll: NO_ROLL }));
  }

  const members = table.party.map(({ id, who, actions }) => ({
    id: String(id),
    name: nameFor(who),
    note: !stands(who) ? t("down") : actions === 1 ? "" : actions ? `×${actions}` : `✓ ${t("acted")}`,
    isFaint: !stands(who) || !actions,
  }));
  return (
    <Panel
      title={fight.round ? roundTitle(fight, t("players_turn")) : t("opening")}
      arrival={`${fight.round} ${waiting.length}`}
    >
      {!fight.round && opening && (
        <p class="hint">
          {t(opening.skill ? "opening_with_skill" : "opening_roll", {
            name: called(opening.facet),
            what: nameOf("skills", opening.skill ?? ""),
          })}
        </p>
      )}
      <Chips label={t("who_acts")} options={members} value={actor && String(actor.id)} onChoose={chooseActor} />
      {actor && result && <Acting fight={fight} actor={actor} result={result} />}
      {actor && !result && (
        <p class="hint">{stands(actor.who) ? t("no_action_left") : t("log_down", { name: nameFor(actor.who) })}</p>
      )}
      <Row class="ending-turn">
        <Button class={waiting.length ? "" : "main"} onPress={endTurn}>
          {t(fight.round ? "end_turn" : "begin")}
        </Button>
        {waiting.length > 0 && <small class="reason">{t("yet_to_act", { n: waiting.length })}</small>}
      </Row>
    </Panel>
  );
}
