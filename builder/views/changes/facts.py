"""All that a reader is told about an entry, as facts that two versions can be compared by."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from msgspec import structs

from builder.model.entries import (
    Ability,
    Action,
    Adventure,
    Affliction,
    Chapter,
    Character,
    Class,
    Emotion,
    Encounter,
    Entry,
    Power,
    Roll,
    Skill,
    Table,
)
from builder.model.kinds import Field
from builder.model.names import fold
from builder.views import lines
from builder.views.changes.reader import Reader
from builder.views.text import plain_text

Key = tuple[object, ...]


@dataclass(frozen=True)
class Fact:
    """`words` state it whole, as in "Pinch does 4 damage", and `value` is the part that "was" repeats.

    A fact with `parts` is stated whole only when it comes or goes. Otherwise its parts are compared.
    """

    words: str
    value: str
    parts: Mapping[Key, "Fact | Prose"] = field(default_factory=dict)


@dataclass(frozen=True)
class Prose:
    """A text, which is rendered only if `source` leaves room for a difference. With None, it always is."""

    label: str
    source: str | None
    words: Callable[[], str]


Facts = dict[Key, Fact | Prose]


@dataclass(frozen=True)
class TodaysNames:
    """Old facts are filed under today's Goals and fields, so that a renamed one is compared with itself."""

    goals: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[tuple[str, Field], Field] = field(default_factory=dict)


def facts_of(entry: Entry, reader: Reader, today: TodaysNames) -> Facts:
    return _Lister(entry, reader, today).facts()


class _Lister:
    def __init__(self, entry: Entry, reader: Reader, today: TodaysNames) -> None:
        self._entry, self._reader, self._today = entry, reader, today
        self._game, self._t = reader.game, reader.t

    def facts(self) -> Facts:
        entry, facts = self._entry, Facts()
        if isinstance(entry, Chapter):
            return {("text",): Prose("", entry.text, partial(self._without_title, entry))}
        if isinstance(entry, Encounter):
            facts = self._encounter(entry)
        elif isinstance(entry, Power):
            facts = self._power(entry)
        elif isinstance(entry, Class):
            facts = self._class(entry)
        elif isinstance(entry, Roll):
            facts[("rules",)] = Prose("", None, self._rules_of_the_roll)
        if isinstance(entry, Encounter | Adventure) and entry.rating:
            rating = self._t(entry.rating).lower()
            facts[("rating",)] = Fact(self._t("change_now", what=rating), rating)
        facts |= self._each("tag", entry.tags)
        if isinstance(entry, Adventure | Character | Skill | Table):
            return facts | {("body",): Prose("", None, self._body)}
        facts |= self._declared(self._game.kinds[entry.kind].fields, entry.extra, "")
        facts |= {("fields", fold(label)): self._short(label, text) for label, text in entry.fields.items()}
        return facts | {("text",): self._prose("", entry.text)}

    def _without_title(self, chapter: Chapter) -> str:
        first, _, rest = (words := self._reader.words(chapter.text, chapter)).partition("\n")
        return rest if first == self._reader.title(chapter.address) else words

    def _rules_of_the_roll(self) -> str:
        return plain_text(self._reader.rolls.figure("rules", self._entry.address) or "")

    def _body(self) -> str:
        entry = self._entry
        unrated = structs.replace(entry, rating=None) if isinstance(entry, Adventure) else entry
        return plain_text(self._reader.body(unrated, 0))

    def _prose(self, label: str, text: str) -> Prose:
        return Prose(label, text, partial(self._reader.words, text, self._entry))

    def _short(self, label: str, text: str) -> Fact | Prose:
        """A few plain words read better as a value than as a text."""
        is_plain = len(text) <= 40 and not any(sign in text for sign in "[*_<\\`\n")
        return self._stated(label, text) if is_plain else self._prose(label, text)

    def _stated(self, label: str, value: object) -> Fact:
        return Fact(self._t("change_is", what=label, value=value), str(value))

    def _line(self, words: str) -> Fact:
        words = words.removesuffix(".")
        return Fact(words, words)

    def _each(self, label: str, words: Iterable[str]) -> Facts:
        return {(label, fold(word)): self._headed(self._t(label), word) for word in words}

    def _named(self, kind: str, ids: Iterable[str]) -> Facts:
        return {(kind, id_): self._headed(self._t.kind(kind), self._reader.title(f"{kind}/{id_}")) for id_ in ids}

    def _spell_pieces(self, pieces: Iterable[str]) -> Facts:
        return self._each("spell_pieces", pieces) if self._game.rules.magic else {}

    def _rules_lines(self, power: Power) -> dict[str, str]:
        effects = " ".join(lines.effect_line(effect, self._game, self._t) for effect in power.effects)
        return {"effects": effects, "price": lines.price_line(power, self._t)}

    def _power(self, power: Power) -> Facts:
        facts: Facts = {(key,): self._line(words) for key, words in self._rules_lines(power).items() if words}
        if isinstance(power, Ability):
            facts |= self._named("classes", (one.id for one in self._reader.shown("classes", power.classes)))
            facts[("season",)] = self._stated(self._t("season"), power.season)
        elif isinstance(power, Emotion) and power.steps != (power.name,):
            facts[("steps",)] = Fact(self._t("change_steps", names=", ".join(power.steps)), ", ".join(power.steps))
        elif isinstance(power, Affliction):
            facts[("recovery",)] = self._prose(self._t("recovery"), power.recovery)
        return facts

    def _class(self, class_: Class) -> Facts:
        facts = self._named("skills", class_.skills) | self._spell_pieces(class_.spell_pieces)
        if pool := class_.assist_pool:
            label = self._t("assist_pool")
            parts: Facts = {
                ("name",): self._stated(label, pool.name),
                ("track",): self._stated(self._t("change_boxes"), self._reader.ruleset.assist_track(class_)),
                ("text",): self._prose(pool.name, pool.text),
            }
            parts |= self._spell_pieces(pool.spell_pieces)
            for ability in pool.abilities:
                line = self._headed(ability.name, " ".join(self._rules_lines(ability).values()).strip())
                own: Facts = {("line",): line, ("text",): self._prose(ability.name, ability.text)}
                parts["ability", fold(ability.name)] = Fact(line.words, "", own)
            if pool.consequence:
                text = ": ".join(filter(None, (pool.consequence.name, pool.consequence.text)))
                parts[("consequence",)] = self._prose(self._t("consequence"), text)
            facts[("assist_pool",)] = Fact(self._t("change_one_of", what=label, value=pool.name), "", parts)
        return facts

    def _headed(self, name: str, line: str) -> Fact:
        line = line.removesuffix(".")
        return Fact(self._t("change_one_of", what=name, value=line) if line else name, line)

    def _encounter(self, encounter: Encounter) -> Facts:
        t, ruleset = self._t, self._reader.ruleset
        facts: Facts = {(key,): self._stated(t(key), getattr(encounter, key)) for key in ("turns", "party", "season")}
        if ruleset.gm_pays:
            facts[("challenge",)] = self._stated(t("challenge"), encounter.challenge)
        if circumstances := lines.circumstances_line(encounter, ruleset, t):
            facts[("circumstances",)] = self._line(circumstances)
        for name, goal in encounter.goals.items():
            label = t.name(name)
            difficulty = Fact(t("change_difficulty", name=label, n=goal.difficulty), str(goal.difficulty))
            parts: Facts = {
                ("name",): Fact(t("change_one_of", what=t("goal"), value=label), label),
                ("difficulty",): difficulty,
                ("text",): self._prose(label, goal.text),
            }
            if goal.facets:
                parts[("facets",)] = self._headed(label, t("goal_facets", names=t.names(goal.facets, "or")))
            facts["goals", self._today.goals.get(name, name)] = Fact(difficulty.words, "", parts)
        facts |= self._actions(encounter.actions)
        for phase in encounter.phases:
            head = self._headed(phase.name, lines.phase_line(phase, ruleset, t))
            parts = {
                ("line",): head,
                ("text",): self._prose(phase.name, phase.text),
                **self._actions(phase.actions or ()),
            }
            facts["phases", fold(phase.name)] = Fact(head.words, "", parts)
        for size, line in encounter.sizes.items():
            for words in lines.size_lines(structs.replace(encounter, sizes={size: line}), ruleset, t):
                facts["sizes", size] = self._line(words)
        return facts | self._spell_pieces(encounter.spell_pieces)

    def _actions(self, actions: Iterable[Action]) -> Facts:
        t, facts = self._t, Facts()
        for action in actions:
            name, cost = action.name, t("change_cost", name=action.name, n=action.cost)
            parts: Facts = {
                ("damage",): Fact(t("change_damage", name=name, n=action.damage), str(action.damage)),
                ("cost",): Fact(cost, str(action.cost)),
                ("text",): self._prose(name, action.text),
            }
            if action.target == "all":
                parts[("target",)] = Fact(t("change_hits_all", name=name), "")
            if rest := lines.action_line(structs.replace(action, damage=0, target="one"), self._game, t):
                parts[("rest",)] = self._headed(name, rest)
            namesakes = sum(key[1] == fold(name) for key in facts)
            whole = self._headed(cost, lines.action_line(action, self._game, t))
            facts["actions", fold(name), namesakes] = Fact(whole.words, "", parts)
        return facts

    def _declared(self, fields: tuple[Field, ...], values: dict[str, Any], holder: str) -> Facts:
        facts = Facts()
        for one in (one for one in fields if one.key in values):
            label, value = f"{holder} {one.label}".strip(), values[one.key]
            key = self._today.fields.get((self._entry.kind, one), one).key
            if one.fields and one.list:
                facts |= dict(self._records(one, key, value))
            elif one.fields:
                parts = self._declared(one.fields, value, holder if one.is_scores else label)
                facts["extra", key] = Fact(self._value(one, values, label).words, "", parts)
            elif one.type == "text" and not one.list and not one.formula:
                facts["extra", key] = self._short(label, value)
            else:
                facts["extra", key] = self._value(one, values, label)
        return facts

    def _records(self, declared: Field, key: str, records: list[dict[str, Any]]) -> Iterator[tuple[Key, Fact]]:
        """A record is known by its name, or else by its place."""
        names = [str(record.get("name") or f"{declared.label} {at}") for at, record in enumerate(records, 1)]
        for at, (name, record) in enumerate(zip(names, records, strict=True)):
            whole = plain_text(self._reader.fields.values(declared, [record], self._entry))
            inner = tuple(one for one in declared.fields if one.key != "name")
            fact = Fact(self._headed(declared.label, whole).words, "", self._declared(inner, record, f"{name}:"))
            yield ("extra", key, fold(name), names[:at].count(name)), fact

    def _value(self, declared: Field, holder: dict[str, Any], label: str) -> Fact:
        words = self._reader.fields.value(declared, holder, self._entry, means=False)
        return self._stated(label, words.striptags())
