"""Finds prose whose number contradicts the field beside it, as "3 damage" does beside `damage: 2`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from builder.diagnostics import Report
from builder.model.entries import Entry, Step
from builder.model.game import Game
from builder.model.names import key_of
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.model.game import all_encounters, all_powers
from builder.systems.harmony.rules.phases import every_action

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"(?<![\w.–-])\+?(?P<n>[0-9]{{1,3}}|{'|'.join(_WORDS)})(?![\w%–-])"
# How English prose states each field. # is the number.
_SAYINGS = {
    "damage": ["# (?:points? of )?damage", "(?:loses?|takes?) # {health}"],
    "drain": ["(?:drains?|loses?|takes?|steals?) # {magic}"],
    "ongoing": ["# ongoing damage"],
    "sap": ["saps? #"],
    "rounds": ["(?:within|time limit of) # rounds?"],
    "cost": ["costs? #(?! less)"],
    "difficulty": ["difficulty (?:of |is )?#"],
    "turns": ["# turns? (?:per|each|a) round"],
    "challenge": ["challenge (?:rating )?(?:of )?#"],
    **{key: list(gain.sayings) for key, gain in GAINS.items() if gain.sayings},
    "magic": ["(?:costs?|spend|pay) # {magic}"],
    "health": ["(?:costs?|spend|pay) # {health}"],
}
# A translated label teaches us one more way to say the field.
_LABELS = {"action_damage": "damage", "action_drain": "drain", "extra_dice": "extra_dice", "heal": "heal"}


class _Prose(NamedTuple):
    """The `text` at a `path` in an entry, and the values that it may state for each of the fields beside it."""

    entry: Entry
    path: tuple[Step, ...]
    text: str
    fields: dict[str, list[int]]


def check_numbers(game: Game, report: Report) -> None:
    patterns = _patterns(game)
    for entry, path, text, fields in _all_prose(game):
        origin = game.origin(entry)
        for field, values in fields.items():
            if not any(values):
                continue
            matches = [found for pattern in patterns[field] for found in pattern.finditer(text)]
            agrees = any(_value(found["n"]) in values for found in matches)
            if matches and not agrees and origin.sound(*path):
                words = matches[0].group()
                message = f'the text says "{words}", but "{field}" is {max(values)}'
                hint = "correct one of them, or drop the number from the text: the rules line prints it anyway"
                report.warn("number-mismatch", origin.find(words, *path, "text"), message, hint)


def states_a_number(game: Game, text: str, field: str) -> bool:
    """Tell whether a text states the field's number, so that a change to the field would make it wrong."""
    return bool(text) and any(pattern.search(text) for pattern in _patterns(game).get(field, ()))


def _value(typed: str) -> int:
    return int(typed) if typed.isdigit() else _WORDS.index(typed.casefold()) + 1


def _patterns(game: Game) -> dict[str, list[re.Pattern[str]]]:
    terms = {key_of(label): words for label, words in game.settings.terms.items()}
    sayings = {field: list(ways) for field, ways in _SAYINGS.items()}
    for label, field in _LABELS.items():
        if terms.get(label, "").count("{n}") == 1:
            sayings[field].append(_as_saying(terms[label]))

    def compiled(way: str) -> re.Pattern[str]:
        way = way.replace(" ", r"[\s*_]+").replace("#", _NUMBER)
        for track in ("health", "magic"):
            way = way.replace(f"{{{track}}}", f"(?:{track}|{re.escape(terms.get(track, track))})")
        return re.compile(way, re.IGNORECASE | re.ASCII)

    return {field: [compiled(way) for way in ways] for field, ways in sayings.items()}


def _as_saying(label: str) -> str:
    """Turn a label with one {n} into a pattern like those of _SAYINGS, in which braces and spaces have a meaning."""
    before, after = (re.escape(part).replace(r"\#", r"\x23") for part in label.lstrip("+").split("{n}"))
    return f"{before}#{after}".replace(r"\{", "{").replace(r"\}", "}").replace("\\ ", " ")


def _all_prose(game: Game) -> Iterator[_Prose]:
    for entry in all_encounters(game):
        fields = {key: [getattr(part, key) or 0 for part in (entry, *entry.phases)] for key in ("turns", "challenge")}
        fields["rounds"] = [entry.rounds or 0]
        yield _Prose(entry, (), entry.text, fields)
        for at, phase in enumerate(entry.phases):
            fields = {"turns": [phase.turns or 0], "challenge": [phase.challenge or 0]}
            yield _Prose(entry, ("phases", at), phase.text, fields)
        for name, goal in entry.goals.items():
            yield _Prose(entry, ("goals", name), goal.text, {"difficulty": [goal.difficulty]})
        for path, action in every_action(entry):
            fields = {key: [getattr(action, key)] for key in ("damage", "drain", "cost", "ongoing", "sap")}
            if action.damage:
                fields["damage"].append(action.ongoing)  # "and 1 damage in each round after"
            fields = {key: values for key, values in fields.items() if not isinstance(values[0], str)}  # dice
            yield _Prose(entry, path, action.text, fields)
    for owner, path, power in all_powers(game):
        gains = {gain for effect in power.effects for gain in effect.gains if gain in _SAYINGS}
        fields = {gain: [getattr(effect, gain) for effect in power.effects] for gain in sorted(gains)}
        fields |= {"magic": [power.cost.magic], "health": [power.cost.health]}
        yield _Prose(owner, path, power.text, fields)
