"""What abilities, Specialties, items and Assist Pools do."""

from typing import Literal

from msgspec import field

from builder.model import Frozen

Discount = int | Literal["half", "free"]

ROLL_GAINS = ("extra_dice", "extra_successes", "lower_difficulty", "safe_edges", "cheaper_spell")
GUARD_GAINS = ("cheaper_defence", "prevent_damage")
INSTANT_GAINS = ("heal", "restore_magic", "extra_actions", "free_advances", "add_to_pool")
GAINS = (*ROLL_GAINS, *GUARD_GAINS, *INSTANT_GAINS, "unblock")
REACTIONS = ("attacked", "hurt", "down")


class Effect(Frozen, frozen=True, omit_defaults=True):
    extra_dice: int = 0
    extra_successes: int = 0
    lower_difficulty: int = 0
    safe_edges: int = 0
    cheaper_spell: Discount = 0
    cheaper_defence: Discount = 0
    prevent_damage: int = 0
    heal: int = 0
    restore_magic: int = 0
    extra_actions: int = 0
    free_advances: int = 0
    add_to_pool: int = 0
    unblock: tuple[str, ...] = ()
    when: str | None = None
    facet: tuple[str, ...] = ()
    skill: tuple[str, ...] = ()
    goal: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    situation: str = field(default="", name="if")
    target: Literal["self", "ally", "party"] = "self"
    lasts: str = "action"
    per: str | None = None

    @property
    def gains(self) -> tuple[str, ...]:
        return tuple(gain for gain in GAINS if getattr(self, gain))

    @property
    def rounds(self) -> int | None:
        """How many rounds it lasts: 0 for one action, None for the whole encounter."""
        count = self.lasts.split()[0]
        return int(count) if count.isdigit() else {"action": 0, "round": 1}.get(count)


class Uses(Frozen, frozen=True):
    times: int
    per: str = "encounter"


class Cost(Frozen, frozen=True):
    magic: int = 0
    health: int = 0
    assist: int = 0
    advantage: int = 0
    action: bool = False
