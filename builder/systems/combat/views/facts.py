"""What errata tell of an encounter, and of the rules of combat."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from builder.lookup.facts import Fact, Facts, Prose, TodaysNames, Wording
from builder.lookup.terms import Terms
from builder.model.game import Game
from builder.model.gm_fields import gm_labels
from builder.model.names import key_of
from builder.systems.combat.balance.renames import typed_in_todays_names
from builder.systems.combat.load.fields import fighter_holders
from builder.systems.combat.load.fighters import CannotFight, fighter_of
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.game import rules_of

_STEP_KEYS = ("if", "let", "who", "lose", "gain", "out", "skip", "says")
_WITHHELD = "…"


def encounter_facts(encounter: Encounter, game: Game, t: Terms, say: Wording, today: TodaysNames) -> Facts:
    facts = Facts()
    for address, count in encounter.foes.items():
        if foe := game.entries.get(address):
            facts["foes", today.address(address)] = Fact(t("foe_count", count=count, name=foe.name), str(count))
    if party := party_in_words(encounter.party, game, t):
        facts[("party",)] = say.stated(t("party"), party)
    return facts


def party_in_words(party: tuple[str, ...], game: Game, t: Terms) -> str:
    """Name those of a party whom this edition shows."""
    return counts_in_words(Counter(party), game, t)


def counts_in_words(counts: Mapping[str, int], game: Game, t: Terms) -> str:
    words = []
    for address, count in counts.items():
        if entry := game.entries.get(address):
            words.append(entry.name if count == 1 else t("foe_count", count=count, name=entry.name))
    # In "2 × Guard and Adept", the number could be taken for both.
    return t.join(words) if set(counts.values()) == {1} else ", ".join(words)


def rules_facts(game: Game, t: Terms, say: Wording, today: TodaysNames) -> Facts:
    """List the rules in the designer's own words. Players are told none that names a secret."""
    settings = rules_of(game)
    typed = typed_in_todays_names(game, today.fields)
    secrets = _secret_names(game, today)
    facts = Facts()
    if party := party_in_words(settings.party, game, t):
        facts["combat", "party"] = say.stated(t("party"), party)
    for key in ("tracks", "out", "order"):
        words = _in_words(typed.get(key, "party first" if key == "order" else ""))
        if words and not _names_any(words, secrets):
            facts["combat", key] = say.stated(t(f"change_combat_{key}"), words)
    for key in ("each_turn", "after_side"):
        if key in typed:
            facts["combat", key] = _steps(t(f"change_combat_{key}"), {"steps": typed[key]}, secrets)
    known_moves = _known_moves(game)
    for name, move in typed["moves"].items():
        if key_of(name) in known_moves and not _names_any(name, secrets):
            facts["combat", "moves", key_of(name)] = _steps(t("change_combat_move", name=name), move, secrets)
    return facts


def _steps(label: str, move: Mapping[str, Any], secrets: set[str]) -> Prose:
    lines = [f"{key}: {_in_words(value)}" for key, value in sorted(move.items()) if key != "steps"]
    for step in move["steps"]:
        lines.append("; ".join(f"{key}: {_in_words(step[key])}" for key in _STEP_KEYS if key in step))
    text = "\n".join(_WITHHELD if _names_any(line, secrets) else line for line in lines)
    return Prose(label, text, lambda: text)


def _in_words(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} ({inner})" for key, inner in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    return " ".join(str(value).split())


def _secret_names(game: Game, today: TodaysNames) -> set[str]:
    if not game.is_for_players:
        return set()
    labels = [label for kind in game.kinds.values() for label in gm_labels(kind)]
    # One kind may show a field that another keeps for the GM. Its steps stay withheld under its new name.
    labels += [new.label for (_, old), new in today.fields.items() if old.label in labels]
    names = [name for entry in game.hidden.values() for name in (entry.name, entry.id, *entry.aliases)]
    return {_spaced(name) for name in (*labels, *names)}


def _names_any(words: str, names: set[str]) -> bool:
    spaced = _spaced(words)
    return any(name in spaced for name in names)


def _spaced(words: str) -> str:
    """Leave only whole words, with a space at each end, so that a name is not found inside a longer one."""
    letters = "".join(sign if sign.isalnum() else " " for sign in words.casefold())
    return f" {' '.join(letters.split())} "


def _known_moves(game: Game) -> set[str]:
    """List the moves that this edition may tell of. For players, those are the ones that a shown fighter has."""
    moves = rules_of(game).fighting.moves
    places = set(_moves_taken(game)) if game.is_for_players else range(len(moves))
    return {key_of(moves[place].name) for place in places}


def _moves_taken(game: Game) -> Iterator[int]:
    for holder in fighter_holders(game.kinds):
        for entry in game.of(holder.kind.id):
            with suppress(CannotFight):
                yield from (action.move for action in fighter_of(game, entry).actions)
