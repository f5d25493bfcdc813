"""Tells a simulated fight, blow by blow. What happened is the simulator's word; the working only explains it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from builder.dice.notation.tree import Node, Number, walk
from builder.systems.combat.balance.narration.scene import Scene
from builder.systems.combat.balance.narration.working import Worked, Working
from builder.systems.combat.balance.wording import fighter_names
from builder.systems.combat.model.fighters import Action, Matchup
from builder.systems.combat.model.results import Change, Event, Story, Throw
from builder.systems.combat.model.rules import LetValue, Step

_INDENT = "  "


class Narration(NamedTuple):
    """`rounds` has the lines of the start, and then those of each round. `standing` says how each fighter ends."""

    rounds: list[list[str]]
    standing: list[str]


class _Line(NamedTuple):
    text: str
    is_spare: bool = False  # it is told only if an action does nothing to its target


@dataclass
class _Run:
    """One run of steps, or whatever else is told under one heading."""

    heading: str
    steps: tuple[Step, ...] = ()
    is_an_action: bool = False
    lets: dict[str, Worked] = field(default_factory=dict)
    lines: list[_Line] = field(default_factory=list)
    has_effect: bool = False
    has_effect_on_target: bool = False

    def told(self) -> list[str]:
        has_missed = self.is_an_action and not self.has_effect_on_target
        lines = [line.text for line in self.lines if has_missed or not line.is_spare]
        if self.is_an_action and not self.has_effect:
            lines.append("Nothing comes of it.")
        if not lines and not self.is_an_action:
            return []
        return [self.heading, *(_INDENT + line for line in lines)]


def narrate(matchup: Matchup, story: Story) -> Narration:
    return _Narrator(matchup, story).narration()


class _Narrator:
    def __init__(self, matchup: Matchup, story: Story) -> None:
        self._rules = matchup.rules
        self._story = story
        self._scene = Scene(matchup)
        self._names = fighter_names(matchup)
        self._rounds: list[list[str]] = [[]]
        self._order_rolls: dict[int, str] = {}
        self._run = _Run("")

    def narration(self) -> Narration:
        tellers = {
            "start": self._start,
            "order": self._order,
            "round": self._round,
            "turn": self._turn,
            "after side": self._after_side,
            "action": self._action,
            "pass": self._pass,
            "step": self._step,
            "out": self._out,
            "end": self._end,
        }
        for event in self._story.events:
            tellers[event.what](event)
            self._scene.follow(event)
        return Narration(self._rounds, [self._standing(number) for number in range(len(self._names))])

    def _working(self, event: Event) -> Working:
        me = event.fighter or 0
        return Working(
            scene=self._scene,
            me=me,
            target=me if event.target is None else event.target,
            faces=(face for throw in event.throws for face in throw.faces),
            lets=self._run.lets,
            action=self._action_in(event),
        )

    def _action_in(self, event: Event) -> Action | None:
        if event.fighter is None or event.action is None:
            return None
        return self._scene.fighters[event.fighter].actions[event.action]

    def _name(self, fighter: int | None) -> str:
        assert fighter is not None
        return self._names[fighter]

    def _begin(self, run: _Run) -> None:
        self._rounds[-1] += self._run.told()
        self._run = run

    def _start(self, event: Event) -> None:
        working = self._working(event)
        values = []
        for change in event.changes:
            track = self._rules.tracks[change.track]
            tree = self._scene.fighters[change.fighter].values[track.key]
            rolled = "" if isinstance(tree, Number) else f" ({working.value(tree).text})"
            values.append(f"{change.after} {track.name}{rolled}")
        self._rounds[0].append(f"{self._name(event.fighter)} has {', '.join(values) or 'no tracks'}.")

    def _order(self, event: Event) -> None:
        if event.fighter is not None and isinstance(self._rules.order, Node):
            ((_, value),) = event.lets
            self._order_rolls[event.fighter] = f"{value}: {self._working(event).value(self._rules.order).text}"

    def _order_of_turns(self) -> list[str]:
        order = self._story.order
        if self._order_rolls:
            lines = (f"{_INDENT}{self._names[one]} with {self._order_rolls[one]}" for one in order)
            return ["The order of turns is:", *lines]
        first = "The foes go" if self._scene.is_foe(order[0]) else "The party goes"
        return [f"{first} first, by the toss of a coin." if self._rules.order == "sides" else f"{first} first."]

    def _round(self, event: Event) -> None:
        self._begin(_Run(""))
        if event.round == 1:
            self._rounds[0] += self._order_of_turns()
        self._rounds.append([])

    def _end(self, _: Event) -> None:
        self._begin(_Run(""))

    def _turn(self, event: Event) -> None:
        self._begin(_Run(f"{self._name(event.fighter)} starts a turn:", self._rules.each_turn))

    def _after_side(self, event: Event) -> None:
        self._begin(_Run(f"{self._name(event.fighter)}, after the other side has acted:", self._rules.after_side))

    def _action(self, event: Event) -> None:
        action = self._action_in(event)
        assert action
        on = "" if event.target == event.fighter else f" on {self._name(event.target)}"
        heading = f"{self._name(event.fighter)} uses {action.name}{on}:"
        self._begin(_Run(heading, self._rules.moves[action.move].steps, is_an_action=True))
        if event.throws:
            self._say(f'For "when", the dice were {_throws_in_words(event.throws)}.')

    def _pass(self, event: Event) -> None:
        self._begin(_Run(""))
        action = self._action_in(event)
        what = f"finds no other target for {action.name}" if action else "has no action to take, and passes"
        dice = f' For "when", the dice were {_throws_in_words(event.throws)}.' if event.throws else ""
        self._rounds[-1].append(f"{self._name(event.fighter)} {what}.{dice}")

    def _say(self, text: str, is_spare: bool = False) -> None:
        self._run.lines.append(_Line(text, is_spare))

    def _step(self, event: Event) -> None:
        working = self._working(event)
        assert event.step is not None
        step = self._run.steps[event.step]
        if step.test:
            answer = "Yes" if event.holds else "No"
            line = f"{working.test(step.test).text}? {answer}."
            if event.holds or working.pools:
                self._say(line)
            elif not self._reads_only_unset_values(step.test):
                self._say(line, is_spare=True)
        if not event.holds:
            return
        for (key, tree), (_, value) in zip(step.lets, event.lets, strict=True):
            worked = working.value(tree)
            self._run.lets[key] = worked
            shown = worked.in_words if worked.is_a_test else value
            self._say(f"{key.replace('_', ' ')} is {shown}{_because(tree, worked)}")
        subject = self._name(working.me if step.changes == "me" else working.target)
        self._run.lines += self._changes(step, subject, event.changes, working)
        if step.says:
            self._say(_in_own_words(step.says, subject))
        elif step.skips:
            self._say(f"{self._name(event.fighter)} loses the turn.")
        has_changed = any(change.before != change.after for change in event.changes)
        if has_changed or step.puts_out or step.says:
            self._run.has_effect = True
            self._run.has_effect_on_target |= step.changes != "me" or working.target == working.me

    def _reads_only_unset_values(self, test: Node) -> bool:
        """Tell whether a test follows up a step that did not happen, as one of the damage does after a miss."""
        keys = {part.key for part in walk(test) if isinstance(part, LetValue)}
        return bool(keys) and keys.isdisjoint(self._run.lets)

    def _changes(self, step: Step, subject: str, changes: Sequence[Change], working: Working) -> Iterator[_Line]:
        amounts = [*(("lose", tree) for _, tree in step.losses), *(("gain", tree) for _, tree in step.gains)]
        for (verb, tree), change in zip(amounts, changes, strict=True):
            worked = working.value(tree)
            amount = max(0, worked.value)
            track = self._rules.tracks[change.track].name
            if amount or not isinstance(tree, LetValue | Number):
                yield _Line(f"{subject} {_change_in_words(verb, amount, track, change)}{_because(tree, worked)}")

    def _out(self, event: Event) -> None:
        name = self._name(event.fighter)
        if event.step is not None or self._rules.out is None:
            self._say(f"{name} is out.")
            return
        test = self._working(event).test(self._rules.out).text
        self._say(f"{name} is out, as {test}." if event.holds else f"{test}? No, so {name} is not out.")
        self._run.has_effect |= event.holds

    def _standing(self, fighter: int) -> str:
        values = []
        for at, track in enumerate(self._rules.tracks):
            now = self._scene.tracks[fighter][at]
            if track.key in self._scene.fighters[fighter].values:
                values.append(f"{now} of {self._scene.full[fighter][at]} {track.name}")
            elif now:
                values.append(f"{now} {track.name}")
        state = "is out" if fighter in self._scene.out else "stands"
        tracks = f", with {', '.join(values)}" if values else ""
        return f"{self._names[fighter]} {state}{tracks}."


def _because(tree: Node, worked: Worked) -> str:
    return "" if isinstance(tree, Number) else f": {worked.text}"


def _change_in_words(verb: str, amount: int, track: str, change: Change) -> str:
    """Write a loss or a gain, which may be more than the track has room for."""
    if not amount:
        return f"{verb}s no {track}"
    moved = abs(change.after - change.before)
    result = f"({change.before} → {change.after})"
    if moved == amount:
        return f"{verb}s {amount} {track} {result}"
    if moved:
        return f"would {verb} {amount} {track}, and {verb}s {moved} {result}"
    return f"would {verb} {amount} {track}, and stays at {change.after}"


def _in_own_words(says: str, subject: str) -> str:
    """Put words such as "flees" after a name. A sentence of its own follows a colon."""
    words = " ".join(says.split())
    line = f"{subject} {words}" if words[:1].islower() else f"{subject}: {words}"
    return f"{line}." if line[-1].isalnum() else line


def _throws_in_words(throws: Sequence[Throw]) -> str:
    return ", ".join(f"{throw.dice} [{', '.join(map(str, throw.faces))}]" for throw in throws)
