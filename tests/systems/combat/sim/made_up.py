"""Made-up fights, written without a game's files, so that a test can have rules that `check` would refuse."""

from dataclasses import fields, replace

from builder.dice.notation.reader import read
from builder.dice.notation.tree import Name, Node, Number, Operation, Place
from builder.systems.combat.model.fighters import Action, Fighter, Matchup
from builder.systems.combat.model.rules import (
    CombatRules,
    FactValue,
    FieldValue,
    LetValue,
    Move,
    Step,
    Track,
    TrackValue,
)
from builder.systems.combat.sim.fights import outcomes, simulate, tell

TRACKS = ("hp", "mp", "mark")
LETS = ("a", "b", "c")
FACTS = ("round", "foe", "allies", "fallen", "enemies")


def tree(typed):
    done = {}

    def settled(node):
        if node not in done:
            done[node] = _named(node) if isinstance(node, Name) else with_parts(node)
        return done[node]

    def with_parts(node):
        if isinstance(node, Operation) and node.sign == "full":
            return replace(settled(node.operands[0]), is_full=True)
        if isinstance(node, Operation):
            return replace(node, operands=tuple(map(settled, node.operands)))
        parts = {one.name: getattr(node, one.name) for one in fields(node)}
        return replace(node, **{key: settled(part) for key, part in parts.items() if isinstance(part, Node)})

    return None if typed is None else settled(read(str(typed), functions=["full"]))


def _named(name):
    owner, _, key = name.key.rpartition(".")
    whose = owner or "me"
    if not owner and key in LETS:
        return LetValue(name.place, name.typed, key)
    if key in TRACKS:
        return TrackValue(name.place, name.typed, whose, TRACKS.index(key))
    if key in FACTS:
        return FactValue(name.place, name.typed, whose, key)
    return FieldValue(name.place, name.typed, whose, key)


def step(test=None, *, let=None, lose=None, gain=None, who="target", out=False, skip=False):
    def changes(amounts):
        return tuple((TRACKS.index(key), tree(amount)) for key, amount in (amounts or {}).items())

    lets = tuple((key, tree(value)) for key, value in (let or {}).items())
    return Step(
        test=tree(test), lets=lets, losses=changes(lose), gains=changes(gain), changes=who, puts_out=out, skips=skip
    )


def move(*steps, targets="enemy", when=None, prefer=None):
    return Move(name="move", targets=targets, when=tree(when), prefer=tree(prefer), steps=steps)


HIT = move(step(lose={"hp": "action.damage"}))


def rules(*moves, out="hp = 0", order="party first", each_turn=(), after_side=(), toll=("hp",)):
    return CombatRules(
        tracks=tuple(Track(name=key, key=key) for key in TRACKS),
        toll=tuple(map(TRACKS.index, toll)),
        out=tree(out),
        order=order if order in ("party first", "foes first", "sides") else tree(order),
        each_turn=tuple(each_turn),
        after_side=tuple(after_side),
        moves=moves or (HIT,),
    )


def _values(values):
    return {key: Number(Place(), one) if isinstance(one, int) else tree(one) for key, one in values.items()}


def action(damage=1, *, move=0, times=1, uses=None, **values):
    return Action(name="Act", move=move, times=times, uses=uses, values=_values({"damage": damage, **values}))


def fighter(hp, *actions, **values):
    return Fighter(address="fighters/one", name="One", values=_values({"hp": hp, **values}), actions=actions)


def fight(party, foes, by=None, rounds=30):
    def several(side):
        return (side,) if isinstance(side, Fighter) else tuple(side)

    return Matchup(rules=by or rules(), party=several(party), foes=several(foes), rounds=rounds)


def told(matchup, number=0, **options):
    return tell(matchup, **{"tactics": "practised", "gm": "ruthless", "seed": 1, **options}, number=number)


def figures(matchup, fights=20_000, **options):
    return simulate(matchup, **{"tactics": "practised", "gm": "typical", "seed": 1, **options}, fights=fights)


def endings(matchup, fights=2_000, **options):
    return outcomes(matchup, **{"tactics": "practised", "gm": "typical", "seed": 1, **options}, fights=fights)


def events(story, what):
    return [event for event in story.events if event.what == what]


def blows(story):
    """List who acted on whom."""
    return [(event.fighter, event.target) for event in events(story, "action")]


def left(story, fighter, track="hp"):
    """Give what a fighter has in a track at the end."""
    changes = [change for event in story.events for change in event.changes]
    values = [one.after for one in changes if (one.fighter, TRACKS[one.track]) == (fighter, track)]
    return values[-1] if values else 0


def is_near(figure, exact, more=0.0):
    """Say whether a figure is within two of its margins, which is about four standard errors, of the exact one."""
    return abs(figure.value - exact) <= 2 * max(figure.high - figure.value, figure.value - figure.low) + more + 1e-6
