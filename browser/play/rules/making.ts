// The steps of making a character, and what each still lacks.

import { present } from "../../shared/lists";
import type { Character } from "../game/data";
import { entryOf, GAME, HAS, RULES } from "../game/game";
import { t } from "../game/words";
import { abilitiesOffered, classSkills, filledIn, freeSkills, pointsLeft, startingScore, today } from "./character";
import { HEXES } from "./flower";
import { type Part, skillRoom } from "./legality";

export function stepsOfMaking(): Part[] {
  const { classes, skills, abilities, specialties } = GAME.entries;
  return present<Part>([
    "name",
    classes.length && "class",
    RULES.facets.names.length && "facets",
    skills.length && HAS.skills && "skills",
    abilities.some((one) => one.season === 1) && HAS.abilities && "abilities",
    specialties.length && HAS.specialty && "specialty",
    HAS.spell_pieces && "spell_pieces",
    (HAS.key || HAS.lesson || HAS.signature_spell) && "key",
    HEXES && "flower",
  ]);
}

export function titleOf(part: Part): string {
  return part === "key" && !HAS.key ? t(HAS.lesson ? "lesson" : "signature_spell") : t(part);
}

/** Nobody is asked for more than the game offers. */
function short(label: string, has: number, wanted: number, offered = wanted): string | false {
  const n = Math.min(wanted, offered) - has;
  return n > 0 && t("lacks_some", { what: t(label), n });
}

function blank(label: string, value: string | null): string | false {
  return !value?.trim() && t("lacks", { what: t(label) });
}

export function lacking(who: Character, part: Part): string[] {
  const { names, max } = RULES.facets;
  const pieces = entryOf("classes", who.class)?.spellPieces.length || HAS.spell_pieces;
  const canRise = names.some((facet) => !max || startingScore(who, facet) < max);
  const lines: Partial<Record<Part, (string | false)[]>> = {
    name: [blank("name", who.name)],
    class: [blank("class", who.class)],
    facets: [canRise && pointsLeft(who) > 0 && t("lacks_points", { n: pointsLeft(who) })],
    skills: [
      short("skills", freeSkills(who).length, skillRoom(who), GAME.entries.skills.length - classSkills(who).length),
    ],
    abilities: [
      short(
        "abilities",
        who.abilities.length,
        HAS.abilities,
        who.class || !GAME.entries.classes.length ? abilitiesOffered(who, 1).length : 1,
      ),
    ],
    specialty: [blank("specialty", who.specialty)],
    spell_pieces: [short("spell_pieces", filledIn(who.spell_pieces).length, HAS.spell_pieces, pieces)],
    key: [
      short("key", today(who).key.length, HAS.key),
      HAS.signature_spell && blank("signature_spell", who.signature_spell),
      HAS.lesson && blank("lesson", today(who).lesson),
    ],
    flower: [who.flower.every((hex) => hex.holds === "empty") && !who.history.length && t("lacks_flower")],
  };
  return present(lines[part] ?? []);
}
