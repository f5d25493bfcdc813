"""How many dice a roll takes."""

from typing import NamedTuple

from builder.diagnostics import WrongCall
from builder.model.settings import RuleSettings
from builder.rules.dice import limit_dice


def skill_dice(elemental: bool, season: int) -> int:
    return 1 if elemental else season


class Circumstances(NamedTuple):
    """Each method adds to a starting number of dice. None, for any number, stays None."""

    rules: RuleSettings
    skill: bool = False
    season: int = 1
    key: bool = False
    favourable: bool = False
    unfavourable: bool = False
    penalty: bool = False

    def pool(self, facet: int | None) -> int | None:
        return _plus(facet, self.skill * skill_dice(False, self.season) + self.key * self.rules.pool.key_dice)

    def yang(self, facet: int | None) -> int | None:
        return self._limited(_plus(facet, self.skill * skill_dice(True, self.season) + self.favourable))

    def yin(self, challenge: int | None) -> int | None:
        return self._limited(_plus(challenge, self.unfavourable + self.penalty))

    def _limited(self, dice: int | None) -> int | None:
        return dice and min(dice, self.rules.elemental.max_dice)


def _plus(dice: int | None, more: int) -> int | None:
    if dice is None and more:
        raise WrongCall("say how many dice these circumstances add to, with --facet or --challenge")
    return None if dice is None else limit_dice(dice + more)
