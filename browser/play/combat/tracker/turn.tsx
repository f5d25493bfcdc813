// What is to be done now: a fighter's choice, or dice that the rules are waiting for.

import { present } from "../../../shared/lists";
import { t } from "../../game/words";
import { Button } from "../../parts/controls";
import { Panel, Row } from "../../parts/layout";
import { COMBAT } from "../data";
import { allowedFor, type Choice, candidatesFor, choiceIn, moveOf, usesLeft } from "../rules/choices";
import { actorIn, type Fight, type Fighter, profileOf } from "../rules/fight";
import { dueIn, inWords, pass, type Task, taking } from "../rules/turns";
import { enter, NOTHING_ENTERED, playInFight, save } from "../save";
import { Doing } from "./doing";
import { Picking } from "./picking";

export function Turn({ fight }: { fight: Fight }) {
  const due = dueIn(fight);
  const { draft } = save.read();
  const choice = due ? null : choiceIn(fight, draft.action, draft.target);
  const task = due ?? (choice && taking(fight, choice));
  const isInTurn = fight.order.length > 0 && fight.turn.stage !== "ended" && !actorIn(fight).isOut;
  const passTurn = () => playInFight(pass);
  return (
    <Panel title={titleFor(fight, due, isInTurn)} class="turn" arrival="turn">
      {task ? (
        <Doing fight={fight} task={task} label={choice ? labelFor(fight, choice) : t("go_on")} isChoice={!due} />
      ) : (
        <p class="hint">{t("fight_no_action", { name: actorIn(fight).name })}</p>
      )}
      {!due && <Actions fight={fight} choice={choice} />}
      {choice && <Targets fight={fight} choice={choice} />}
      {isInTurn && (
        <Row class={task ? "passing" : undefined}>
          <Button class={task ? undefined : "main wide"} onPress={passTurn}>
            {t("pass")}
          </Button>
        </Row>
      )}
    </Panel>
  );
}

function titleFor(fight: Fight, due: Task | null, isInTurn: boolean): string {
  const at = due?.fighter ?? null;
  if (at !== null && !(isInTurn && at === fight.order[fight.turn.place])) return fight.fighters[at].name;
  return isInTurn ? t("fight_turn", { name: actorIn(fight).name }) : fight.name;
}

function labelFor(fight: Fight, choice: Choice): string {
  const actor = actorIn(fight);
  const words = inWords(fight, choice);
  const { times } = profileOf(actor).actions[choice.action];
  const label = moveOf(actor, choice.action).targets === "self" ? words.what : t("fight_take", words);
  const n = (fight.turn.underWay?.timesDone ?? 0) + 1;
  return times > 1 ? t("fight_times", { what: label, n, total: times }) : label;
}

function Actions({ fight, choice }: { fight: Fight; choice: Choice | null }) {
  const actor = actorIn(fight);
  const options = profileOf(actor).actions.map(({ name }, at) => {
    const left = usesLeft(actor, at);
    const fits = allowedFor(fight, at).length > 0;
    const notes = present([left !== null && t("uses_left", { n: left }), !fits && t("fight_does_not_fit")]);
    return { id: String(at), name, note: notes.join(" "), isFaint: left === 0 || !fits };
  });
  const isPlain = choice && options.length === 1 && !options[0].note;
  if (fight.turn.underWay || isPlain || !options.length) return null;
  const choose = (id: string) => enter({ ...NOTHING_ENTERED, action: Number(id) });
  return <Picking label={t("actions")} options={options} value={String(choice?.action)} onChoose={choose} />;
}

function Targets({ fight, choice }: { fight: Fight; choice: Choice }) {
  const candidates = candidatesFor(fight, choice.action);
  if (candidates.length < 2 || moveOf(actorIn(fight), choice.action).targets === "enemies") return null;
  const allowed = allowedFor(fight, choice.action);
  const options = candidates.map((at) => {
    const fighter = fight.fighters[at];
    const isFaint = !allowed.includes(at);
    const note = isFaint ? t("fight_does_not_fit") : firstToll(fighter);
    return { id: String(at), name: fighter.name, note, isFaint };
  });
  const choose = (id: string) => enter({ ...NOTHING_ENTERED, action: choice.action, target: Number(id) });
  return <Picking label={t("target")} options={options} value={String(choice.targets[0])} onChoose={choose} />;
}

function firstToll({ tracks }: Fighter): string {
  const [track] = COMBAT.rules.toll;
  return `${COMBAT.rules.tracks[track].name} ${tracks[track]}`;
}
