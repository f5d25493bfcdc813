// Makes a simulated fight's moves with the tracker's rules, and reports the table wherever it is asked to.

import { FIGHT_DICE } from "../../browser/play/dice/listed";
import { GAME, RULES } from "../../browser/play/game/game";
import { act } from "../../browser/play/rules/acting";
import { changeTrack } from "../../browser/play/rules/changes";
import { isMarked, today } from "../../browser/play/rules/character";
import { powerAt } from "../../browser/play/rules/effects";
import { passTurn, takeAction, whyNotTaken } from "../../browser/play/rules/gm";
import { use, whyNotUsable } from "../../browser/play/rules/powers";
import { NO_FACET, NO_ROLL, type Roll, reckon, SPELL } from "../../browser/play/rules/rolls";
import { endPlayersTurn, startFight } from "../../browser/play/rules/rounds";
import { encounterOf, type Fight, isOver, newMember, type Table } from "../../browser/play/rules/table";

interface Move {
  does: "acts" | "uses" | "ends" | "passes" | "attacks" | "looks";
  who: number;
  facet: number;
  spell: boolean;
  key: boolean;
  edges: number;
  successes: number;
  gmPoints: number;
  declares: boolean;
  advances: boolean;
  power: string;
  action: number;
  defended: boolean;
}

const goal = "Destroy";

function acts(table: Table, fight: Fight, move: Move): number {
  const member = table.party[move.who];
  const roll: Roll = {
    ...NO_ROLL,
    facet: move.spell ? SPELL : (RULES.facets.names[move.facet] ?? NO_FACET),
    keyWord: (move.key && today(member.who).key.find((word) => !isMarked(member.who, word))) || "",
    added: [move.successes, move.gmPoints],
  };
  const intent = { goal, declaresAdvance: move.declares };
  const { counts } = reckon(table, member, roll, intent, FIGHT_DICE);
  changeTrack(member, "health", -move.edges);
  act(table, fight, member, roll, intent, move.advances);
  return move.spell ? 0 : counts[0];
}

export default function replay(moves: Move[]): unknown[] {
  const party = GAME.characters.map(({ who }, id) => newMember(id, structuredClone(who)));
  const table: Table = { party, fight: null, journey: null };
  startFight(table, GAME.encounters[0].id);
  const fight = table.fight as Fight;
  return moves.map((move) => {
    const [member, power, action] = [party[move.who], powerAt(move.power), encounterOf(fight).actions[move.action]];
    if (move.does === "acts") return acts(table, fight, move);
    if (move.does === "ends") return endPlayersTurn(table, fight, goal);
    if (move.does === "passes") return passTurn(table, fight, goal);
    if (move.does === "uses" && power) return whyNotUsable(table, member, power) ?? use(table, member, power, { goal });
    if (move.does === "attacks") {
      return (
        whyNotTaken(fight, action) ??
        takeAction(table, fight, { action, target: member ?? party[0], goal, agreed: [] }, move.defended)
      );
    }
    return {
      isOver: isOver(table, fight),
      numbers: [fight.round, fight.pool, fight.challenge, fight.progress[goal] ?? 0],
      tracks: party.map(({ who, ongoing }) => [who.health, who.magic, ongoing]),
      hexes: party.map(({ who }) =>
        [...who.flower, ...who.loose]
          .map(({ name, dots }) => name && `${name} ${dots}`)
          .filter(Boolean)
          .sort(),
      ),
    };
  });
}
