"""What Harmony asks of its ways to roll, beyond what any mechanic answers."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from builder.dice.mechanic import Mechanic
from builder.systems.harmony.model.settings import RuleSettings
from builder.systems.harmony.rules.mechanics.flags import RollFlags


class HarmonyMechanic(Mechanic):
    """A way to roll that follows the game's settings."""

    uses_flower = False
    gains_on_a_roll: tuple[str, ...] = ()  # those that `odds` and `roll` can count

    def __init__(self, settings: RuleSettings) -> None:
        self.settings = settings


ROLLS_KEPT = 16_384  # whose odds are remembered; a game whose encounters differ in their elements has thousands
SCORES_KEPT = 32  # rolls whose arrays for every pair of hands are remembered: those that two threads are at work on


class Outcome(NamedTuple):
    """A roll in an encounter."""

    successes: int
    edges: int = 0
    gm_points: int = 0


class Twist(NamedTuple):
    """What effects and the encounter do to the way that a roll's dice are thrown and read.

    A `success_on` of 0 changes nothing. The last three are for elemental dice.
    """

    rerolls: int = 0
    exploding: bool = False
    success_on: int = 0
    attuned: str = ""
    weak_to: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()

    def for_yang_dice(self, dice: int) -> "Twist":
        """Drop the rerolls that this many elemental dice cannot use, so that rolls which are alike share their odds."""
        thrown = max(0, dice - bool(self.attuned))
        return self._replace(rerolls=min(self.rerolls, thrown))


class EncounterDice(HarmonyMechanic):
    """A mechanic that rolls a Facet, and so can play encounters."""

    # The settings that a game has with these dice, unless it says otherwise.
    usual_surplus: str
    usual_advancement: str
    usual_facet_max: int | None = None

    unit = "success"
    units = "successes"
    gm_side: str | None = None  # the label for the dice that a roll faces, which fill the Challenge Pool

    @property
    def success_at(self) -> int | None:
        """The lowest face that is a success, if it counts high faces."""
        return None

    @property
    def counts_high_faces(self) -> bool:
        """Whether a die succeeds on its high faces. Only then can dice explode, and their bar be lowered."""
        return self.success_at is not None

    @property
    def can_reroll(self) -> bool:
        return True

    @property
    def gm_pays(self) -> bool:
        return self.gm_side is not None

    @property
    def has_edges(self) -> bool:
        return False

    @property
    @abstractmethod
    def max_dice(self) -> int: ...

    @abstractmethod
    def skill_dice(self, season: int) -> int:
        """Count the dice that a fitting Skill adds."""

    @property
    def skill_grows(self) -> bool:
        return self.skill_dice(2) > self.skill_dice(1)

    @abstractmethod
    def dice_thrown(self, dice: int, key: bool) -> int:
        """Count the dice thrown when `dice` are due: within the limit, and with any that a Key word adds."""

    @abstractmethod
    def outcomes(self, dice: int, challenge: int, key: bool) -> Mapping[Outcome, float]:
        """Weigh how likely each outcome is, beside the others."""

    @abstractmethod
    def twisted_outcomes(self, dice: int, challenge: int, key: bool, twist: Twist) -> dict[Outcome, float]:
        """Work out the chance of each outcome, with rerolls used well."""

    def gain_label(self, gain: str) -> str:
        return gain


class GatheredDice(EncounterDice):
    """Dice that a character gathers: the pool, or a designer's roll that plays encounters."""

    usual_surplus = "lose"
    usual_advancement = "spotlight"

    @property
    def key_dice(self) -> int:
        return self.settings.pool.key_dice if self.settings.has_key else 0

    def skill_dice(self, season: int) -> int:
        return self.settings.season(season) if self.settings.has_skills else 0

    def dice_thrown(self, dice: int, key: bool) -> int:
        added = self.key_dice if key else 0
        return min(dice + added, self.max_dice)

    def added_dice(self, flags: RollFlags) -> int:
        skill = self.skill_dice(flags.season) if flags.skill else 0
        return skill + (self.key_dice if flags.key else 0)
