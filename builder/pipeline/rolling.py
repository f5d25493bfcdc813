"""`roll`: one roll, thrown or given, explained step by step."""

import re
from dataclasses import dataclass
from random import Random
from typing import Any

from builder.diagnostics import WrongCall, listing, suggest
from builder.model.entries import Character
from builder.model.game import Game
from builder.model.names import fold
from builder.rules import elemental, flower, pool, resonance
from builder.rules.dice import FACES, limit_dice
from builder.views import rolls
from builder.views.terms import Terms


@dataclass(frozen=True)
class Roller:
    game: Game
    random: Random

    @property
    def t(self) -> Terms:
        return Terms(self.game)

    def faces(self, given: str | int, names: dict[str, int] | None = None) -> list[int]:
        """A number of dice to throw, or the faces that they show."""
        if isinstance(given, int):
            return [self.random.choice(FACES) for _ in range(limit_dice(given))]
        known = {str(face): face for face in FACES} | (names or {})
        words = [fold(word) for word in re.split("," if "," in given else " ", given) if word.strip()]
        limit_dice(len(words))
        for word in words:
            if word not in known:
                raise WrongCall(f'no face is called "{word}"; {suggest(word, known)}')
        return [known[word] for word in words]

    def resonance(self, given: str | int, character: Character | None, hexes: str | None) -> dict[str, Any]:
        rules, dice = self.game.rules.resonance, self.faces(given)
        if len(dice) != 3:
            raise WrongCall("a resonance roll has three dice, such as --faces 2,4,5")
        steps = rolls.explain_resonance(dice, rules, self.t)
        found: dict[str, Any] = {"faces": dice, "result": resonance.result(dice, rules)}
        found["costs"] = sum(resonance.costs(die, rules) for die in dice)
        if character:
            places = self._triad(character, hexes or "")
            pairs = [(character.hexes[at], die) for at, die in zip(places, dice, strict=True)]
            steps += [rolls.explain_gift(hex_, die, rules, self.t) for hex_, die in pairs]
            found["hexes"] = [flower.give(hex_, die, rules)[1] for hex_, die in pairs]
        return found | {"steps": steps}

    def _triad(self, character: Character, typed: str) -> list[int]:
        legal = flower.legal_triads(character.hexes, self.game.rules.resonance) if character.flower else []
        if not legal:
            raise WrongCall(f"{character.name} has no flower, or is spent")
        if not typed:
            return list(self.random.choice(legal))
        named = {fold(hex_.name): at for at, hex_ in enumerate(character.hexes) if hex_.name}
        named |= {str(at + 1): at for at in range(len(character.hexes))}
        places = [named.get(fold(word), -1) for word in typed.split(",")]
        if tuple(sorted(places)) not in legal:
            some = listing((",".join(str(at + 1) for at in triad) for triad in legal), "or", most=4)
            raise WrongCall(f'"{typed}" is not a legal triad; hexes count from 1, row by row, so try {some}')
        return places

    def pool(self, given: str | int, needed: int | None) -> dict[str, Any]:
        rules, dice = self.game.rules.pool, self.faces(given)
        roll, steps = pool.resolve(dice, rules), rolls.explain_pool(dice, rules, self.t, needed)
        return {"faces": dice, **roll._asdict(), "steps": steps}

    def elemental(self, ours: str | int, theirs: str | int, key: bool) -> dict[str, Any]:
        rules, t = self.game.rules.elemental, self.t
        names = {
            fold(word): face for face in FACES for name in [elemental.element(face, rules)] for word in (name, t(name))
        }
        yang, yin = self.faces(ours, names), self.faces(theirs, names)
        elemental.limit_sides(len(yang), len(yin), rules)
        score = elemental.resolve(yang, yin, rules, key)
        found = {"yang": yang, "yin": yin, "key": key, "winner": "yang" if score.yang_wins else "yin"}
        points = {"advantage": score.advantage, "challenge": score.challenge}
        return found | points | {"steps": rolls.explain_elemental(yang, yin, rules, t, key)}
