// An adventure, from scene to scene.

import type { Adventure, Scene } from "../game/data";
import { GAME } from "../game/game";
import { listed, t } from "../game/words";
import { leaveFight } from "./rounds";
import { type Fight, findEncounter, isDecided, type Journey, reachedGoal, type Table } from "./table";
import { tell } from "./telling";

export function findAdventure(id: string | undefined): Adventure | undefined {
  return GAME.adventures.find((adventure) => adventure.id === id);
}

export function sceneOf(journey: Journey | null): Scene | undefined {
  return journey ? findAdventure(journey.adventure)?.scenes[journey.scene] : undefined;
}

export function sceneName(scene: Scene): string {
  const met = listed(
    scene.encounters.map((id) => findEncounter(id)?.name ?? id),
    "or",
  );
  return scene.name || met || t((scene.rest && "rest") || (scene.checks && "checks") || "scene");
}

export function startJourney(table: Table, adventure: Adventure): void {
  table.journey = { adventure: adventure.id, scene: adventure.html ? -1 : 0, checks: {}, isLost: false };
  tell(t("log_begins", { name: adventure.name }));
}

export function goToScene(journey: Journey, at: number): void {
  Object.assign(journey, { scene: at, checks: {}, isLost: false, isOutOfTime: false });
  const scene = sceneOf(journey);
  tell(scene ? `${t("scene")}: ${sceneName(scene)}.` : t("journey_won"));
}

/** A won fight leads to the next scene, and a lost one ends the adventure. One that is broken off does neither. */
export function finishFight(table: Table, fight: Fight): void {
  const [{ journey }, hasEnded] = [table, isDecided(table, fight)];
  leaveFight(table, fight);
  if (journey && reachedGoal(fight)) goToScene(journey, journey.scene + 1);
  else if (journey && hasEnded) Object.assign(journey, { isLost: true, isOutOfTime: fight.isOutOfTime });
}
