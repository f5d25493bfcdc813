"""The ways to turn a whole encounter up or down, and how much each one asks of its designer.

A dial moves all the actions at once, so that they keep the proportions that the designer gave them.
"""

from collections.abc import Iterator
from math import ceil, floor

from msgspec import structs

from builder.model import Frozen
from builder.systems.harmony.balance.changes import (
    USUAL_CHALLENGE,
    Change,
    Changes,
    of_action,
    of_actions,
    of_encounter,
)
from builder.systems.harmony.balance.kept import Kept
from builder.systems.harmony.model.entries import Encounter
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.model.settings import RuleSettings
from builder.systems.harmony.rules.phases import actions_of
from builder.systems.harmony.rules.ruleset import ruleset_of

_HARM_STEP = 1 / 3  # of what each action does now
_MOST_HARM_STEPS = 6
_MOST_HARM = 0.7  # of full Health or Magic; past it, a fight is hard only because one blow can end a character
_MOST_COST_STEPS = 4
_SHORTEST_NEW_LIMIT = 4  # rounds; under a shorter one, a single bad roll ends the scene

# How large a change each step of a dial is to a designer, where a point of difficulty is 1.
_STRAIN = {"harm": 1.5, "cost": 1.5, "turns": 2, "challenge": 2, "rounds": 1}
_STORY_STRAIN = 4


class Dials(Frozen, frozen=True):
    """How many steps each dial has been turned. `new_limit` is a time limit for an encounter that had none."""

    harm: int = 0
    cost: int = 0
    turns: int = 0
    challenge: int = 0
    rounds: int = 0
    new_limit: int = 0
    flips_unfavourable: bool = False

    @property
    def strain(self) -> float:
        steps = sum(each * abs(getattr(self, dial)) for dial, each in _STRAIN.items())
        return steps + _STORY_STRAIN * (bool(self.new_limit) + self.flips_unfavourable)

    def turned(self, dial: str, step: int) -> "Dials":
        return structs.replace(self, **{dial: getattr(self, dial) + step})


def changes_of(dials: Dials, kept: Kept) -> Changes:
    """List the changes that the dials stand for, but for those to what is kept."""
    encounter = kept.encounter
    changes = [
        of_encounter(encounter, "turns", encounter.turns + dials.turns),
        of_encounter(encounter, "challenge", encounter.challenge + dials.challenge),
        of_encounter(encounter, "unfavourable", encounter.unfavourable != dials.flips_unfavourable),
        of_encounter(encounter, "rounds", (encounter.rounds or dials.new_limit) + dials.rounds),
        *of_actions(encounter, ("cost",), dials.cost),
        *_scaled_harm(encounter, rules_of(kept.game), dials.harm),
    ]
    return kept.allowed_of(tuple(change for change in changes if change.new != change.old))


def _scaled_harm(encounter: Encounter, rules: RuleSettings, steps: int) -> Iterator[Change]:
    for at, action in enumerate(actions_of(encounter)):
        for key, track in (("damage", rules.health), ("drain", rules.magic)):
            old = getattr(action, key)
            if isinstance(old, int) and old:  # dice are left as they are
                new = floor(old * (1 + _HARM_STEP * steps) + 0.5)
                most = max(old, min(99, floor(_MOST_HARM * track)))
                yield of_action(encounter, at, key, min(most, max(1, new)))


def story_dials(kept: Kept, rules: RuleSettings, rounds_now: float, harder: bool) -> list[Dials]:
    """List the dials that change what the scene is about, and not only its numbers."""
    encounter = kept.encounter
    starts = []
    if harder and not encounter.rounds:
        starts.append(Dials(new_limit=max(_SHORTEST_NEW_LIMIT, ceil(rounds_now) + 1)))
    dice = ruleset_of(rules).encounter_dice
    assert dice
    if dice.gm_pays and encounter.unfavourable != harder:
        starts.append(Dials(flips_unfavourable=True))
    starts = [dials for dials in starts if changes_of(dials, kept)]
    if len(starts) == 2:
        starts.append(structs.replace(starts[0], flips_unfavourable=True))
    return starts


def next_steps(dials: Dials, kept: Kept, rules: RuleSettings, harder: bool) -> Iterator[Dials]:
    """List each way to turn one dial further, as far as it takes to change a number."""
    way = 1 if harder else -1
    turnings = [("harm", way), ("cost", way), ("turns", way), ("rounds", -way)]
    dice = ruleset_of(rules).encounter_dice
    assert dice
    if dice.gm_pays:  # a cost can then cut either way
        turnings += [("challenge", way), ("cost", -way)]
    now = changes_of(dials, kept)
    for dial, step in turnings:
        if getattr(dials, dial) * step < 0:
            continue
        further = dials.turned(dial, step)
        while _is_in_range(further, kept.encounter):
            if changes_of(further, kept) != now:
                yield further
                break
            further = further.turned(dial, step)


def _is_in_range(dials: Dials, encounter: Encounter) -> bool:
    """Tell whether the dials give numbers that the rules have, or at least no further from those than now."""
    most_turns = max(encounter.turns, encounter.party - 1)
    most_challenge = max(encounter.challenge, USUAL_CHALLENGE)
    if encounter.rounds:
        has_time = 1 <= encounter.rounds + dials.rounds <= 99
    else:
        has_time = not dials.rounds or (dials.new_limit > 0 and dials.new_limit + dials.rounds >= _SHORTEST_NEW_LIMIT)
    return (
        has_time
        and min(1, encounter.turns) <= encounter.turns + dials.turns <= most_turns
        and 1 <= encounter.challenge + dials.challenge <= most_challenge
        and abs(dials.harm) <= _MOST_HARM_STEPS
        and abs(dials.cost) <= _MOST_COST_STEPS
    )
