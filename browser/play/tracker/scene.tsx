// An adventure, between its fights.

import { present } from "../../shared/lists";
import { anyOf } from "../../shared/random";
import type { Adventure } from "../game/data";
import { t } from "../game/words";
import { FlowerRoller } from "../member/flower-roller";
import { useTable } from "../parts/at-table";
import { Button, Chips } from "../parts/controls";
import { Link, More, Panel, Prose, Row } from "../parts/layout";
import { nameFor } from "../rules/character";
import { HEXES } from "../rules/flower";
import { findAdventure, goToScene, sceneName, sceneOf } from "../rules/journey";
import { startFight } from "../rules/rounds";
import { findEncounter, type Journey, type Table } from "../rules/table";
import { tell } from "../rules/telling";
import { EMPTY_HAND, NO_DRAFT } from "../store/drafts";
import { restParty } from "./party";

export function Scene({ journey }: { journey: Journey }) {
  const { save, table } = useTable();
  const adventure = findAdventure(journey.adventure) as Adventure;
  const scene = sceneOf(journey);
  const isFinished = journey.scene >= adventure.scenes.length;
  // As in the book, a scene that is only prose has no number.
  const played = adventure.scenes.filter((one) => one.encounters.length || one.rest || one.checks);
  const hasChecksLeft = HEXES > 0 && table.party.some(({ id }) => (journey.checks[id] ?? 0) < (scene?.checks ?? 0));
  const loss = journey.isOutOfTime ? "journey_out_of_time" : "journey_lost";
  const met = present(scene?.encounters.map(findEncounter) ?? []);

  const move = (play: (table: Table, now: Journey) => void) => () =>
    save.change((table, draft) => {
      if (table.fight || table.journey?.scene !== journey.scene) return;
      play(table, table.journey);
      Object.assign(draft, NO_DRAFT);
    });
  const onward = move((_, now) => goToScene(now, now.scene + 1));
  const rest = move((table, now) => {
    restParty(table);
    goToScene(now, now.scene + 1);
  });
  const end = move((table) => {
    table.journey = null;
    tell(t("log_ends", { name: adventure.name }));
  });

  return (
    <Panel title={scene ? sceneName(scene) : adventure.name} arrival={journey.scene} class="kind-adventures">
      <p class="hint">
        <Link to={scene ? adventure : { ...adventure, name: t("read_whole") }} />{" "}
        {scene && played.includes(scene) && t("scene_of", { n: played.indexOf(scene) + 1, total: played.length })}
      </p>
      {(isFinished || journey.isLost) && <p class="verdict">{t(isFinished ? "journey_won" : loss)}</p>}
      {!isFinished && !journey.isLost && <Prose html={scene?.html ?? adventure.html} />}
      {scene?.line && !journey.isLost && <p class="rules-line">{scene.line}</p>}
      {scene?.checks && HEXES ? <Checks journey={journey} each={scene.checks} /> : null}
      <Row>
        {!journey.isLost && met.length > 1 && (
          <Button class="main" onPress={move((table) => startFight(table, anyOf(met).id))}>
            {t("at_random")}
          </Button>
        )}
        {!journey.isLost &&
          met.map(({ id, name }) => (
            <Button key={id} class={met.length > 1 ? "" : "main"} onPress={move((table) => startFight(table, id))}>
              {t("start_one", { name })}
            </Button>
          ))}
        {scene?.rest && !journey.isLost && (
          <Button class="main" onPress={rest}>
            {t("rest")}
          </Button>
        )}
        {!isFinished && (
          <Button class={met.length || scene?.rest || hasChecksLeft ? "" : "main"} onPress={onward}>
            {t(met.length || scene?.rest ? "skip_scene" : "next_scene")}
          </Button>
        )}
        <Button class={isFinished || journey.isLost ? "main" : ""} onPress={end}>
          {t("end_adventure")}
        </Button>
      </Row>
      <More title={t("every_scene")}>
        <Row>
          {adventure.scenes.map((one, at) => (
            <Button key={at} onPress={move((_, now) => goToScene(now, at))}>
              {played.includes(one) ? `${played.indexOf(one) + 1}. ${sceneName(one)}` : sceneName(one)}
            </Button>
          ))}
        </Row>
      </More>
    </Panel>
  );
}

function Checks({ journey, each }: { journey: Journey; each: number }) {
  const { save, table, draft } = useTable();
  const made = (id: number) => journey.checks[id] ?? 0;
  const actor = table.party.find(({ id }) => id === draft.actor) ?? table.party.find(({ id }) => made(id) < each);
  const options = table.party.map(({ id, who }) => ({
    id: String(id),
    name: nameFor(who),
    note: `${made(id)}/${each}`,
    isFaint: made(id) >= each,
  }));
  const choose = (id: string) => save.enter((next) => Object.assign(next, { actor: Number(id), hand: EMPTY_HAND }));
  return (
    <>
      <Chips label={t("who_acts")} options={options} value={actor && String(actor.id)} onChoose={choose} />
      {actor && <FlowerRoller member={actor} />}
    </>
  );
}
