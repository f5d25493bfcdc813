import { FIGHT_DICE } from "../dice/listed";
import { FIGHTS, nameOf } from "../game/game";
import { called, t } from "../game/words";
import { Button, Chips } from "../parts/controls";
import { Panel, Row } from "../parts/layout";
import { act } from "../rules/acting";
import { nameFor, stands } from "../rules/character";
import { NO_ROLL, reckon } from "../rules/rolls";
import { endPlayersTurn } from "../rules/rounds";
import { encounterOf, type Fight, isOver, type Member, standing, type Table } from "../rules/table";
import type { Draft } from "../store/drafts";
import { Acting } from "./acting";
import { useFight } from "./standing";

function actorIn(table: Table, draft: Draft): Member | undefined {
  const chosen = table.party.find(({ id }) => id === draft.actor);
  return chosen ?? standing(table).find(({ actions }) => actions > 0);
}

export function roundTitle(fight: Fight, whose: string): string {
  const { rounds } = encounterOf(fight);
  return `${rounds ? t("round_of", { n: fight.round, total: rounds }) : `${t("round")} ${fight.round}`}: ${whose}`;
}

export function PlayersTurn({ fight }: { fight: Fight }) {
  const { save, table, draft, goal, move } = useFight(fight);
  const actor = actorIn(table, draft);
  const waiting = standing(table).filter(({ actions }) => actions > 0);
  const intent = { goal, declaresAdvance: draft.declaresAdvance };
  const result = actor && waiting.includes(actor) ? reckon(table, actor, draft.roll, intent, FIGHT_DICE) : null;
  const { opening } = FIGHTS;

  /** What has been entered is not dropped: it goes into the pool first. */
  function endTurn() {
    move((next, now, entered) => {
      const last = next.party.find(({ id }) => id === actor?.id);
      if (last && result?.isEntered) act(next, now, last, draft.roll, { goal, declaresAdvance: false }, false);
      if (!isOver(next, now)) endPlayersTurn(next, now, goal);
      Object.assign(entered, { roll: NO_ROLL, actor: null });
    });
  }

  /** The dice stay, since they may have been entered for the wrong one. */
  function chooseActor(id: string) {
    const roll = { ...draft.roll, facet: null, skill: null, keyWord: "", agreed: [] };
    save.enter((next) => Object.assign(next, { actor: Number(id), roll }));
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
