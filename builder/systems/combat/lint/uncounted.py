"""Says what a fighter has that no simulated fight counts."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from builder.diagnostics import listing
from builder.dice.formulas import counts
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Field
from builder.systems.combat.foresight.actions import idle_actions
from builder.systems.combat.load.fields import spelling
from builder.systems.combat.load.profiles import ACTION_KEYS, Profile, ProfileReader
from builder.systems.combat.model.game import rules_of

# An ability that opens a line or a sentence, as in "**Wail**: …" or "**Wail.** …".
_NAMED_ABILITY = re.compile(
    r"(?:^[ >*+-]*?|[.!?] +)(?:\*\*|__)\*?([^*_\n]{1,40}?)(?:[:.]\*{0,3}_{0,3}(?=\s)|[*_]{2,3}[:.])", re.MULTILINE
)
_DICE = re.compile(r"\b[0-9]*d[0-9]+\b", re.IGNORECASE)
_WORDS_OF_RULES = re.compile(
    r"\b(?:saves?|saving throws?|damage|immun\w+|resist\w*|vulnerab\w+|regenerat\w+|unharmed|paraly[sz]\w+|"
    r"(?:dis)?advantage|(?:per|each|every) (?:round|turn|day)|spell(?:book)?s?|attacks against|targets?)\b",
    re.IGNORECASE,
)
_MOST_NAMED = 3


def not_counted(game: Game, entry: Entry) -> list[str]:
    """List what is left out, each as words that can follow the fighter's name, such as "has no actions"."""
    reader = ProfileReader(game)
    profile = reader.profile(entry)
    actions = profile.fighter.actions
    found = []
    if not actions:
        found.append("has no actions")
    idle = idle_actions(rules_of(game).fighting, profile.fighter)
    if idle:
        found.append(f"never uses {listing((actions[at].name for at in idle), 'or')}")
    if unread := list(dict.fromkeys(_unread_fields(profile, reader.action_keys))):
        found.append(f"has actions with {listing(unread)}, which no rule names")
    if rules := _rules_in_prose(profile, game, [*reader.own_keys, *reader.action_keys]):
        found.append(f"has rules in its text ({listing(rules, most=_MOST_NAMED)})")
    return found


def _unread_fields(profile: Profile, named: list[str]) -> Iterator[str]:
    for source in profile.actions:
        # An entry that stands for an action has much else, such as a price.
        fields = source.holder.fields if source.holder.way else ()
        for field in fields:
            is_read = field.key in (*ACTION_KEYS, *named)
            if counts(field) and not (is_read or field.formula) and source.value(field.key):
                yield spelling([field])


def _rules_in_prose(profile: Profile, game: Game, named: list[str]) -> list[str]:
    """Find the abilities that the texts name, or else the dice and the words that show them to hold rules."""
    texts = []
    for entry in {source.entry.address: source.entry for source in (profile.own, *profile.actions)}.values():
        texts += [entry.text, *entry.fields.values()]
        texts += _texts_in(game.kinds[entry.kind].fields, entry.extra, read=(*ACTION_KEYS, *named))
    prose = "\n".join(texts)
    if abilities := _NAMED_ABILITY.findall(prose):
        return list(dict.fromkeys(abilities))
    tracks = [track.name for track in rules_of(game).fighting.tracks if track.name.isupper()]
    signs = [*_DICE.findall(prose), *(word.lower() for word in _WORDS_OF_RULES.findall(prose))]
    signs += [name for name in tracks if re.search(rf"\b{re.escape(name)}\b", prose)]
    return [f'"{sign}"' for sign in dict.fromkeys(signs)]


def _texts_in(fields: tuple[Field, ...], values: Mapping[str, Any], read: Collection[str]) -> Iterator[str]:
    for field in fields:
        if field.key not in values or field.key in read:
            continue
        for one in values[field.key] if field.list else [values[field.key]]:
            if field.fields:
                yield from _texts_in(field.fields, one, read)
            elif field.type == "text":
                yield one
