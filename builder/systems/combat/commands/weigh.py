"""`weigh`: ranks the foes against the usual party, by how many of each make a fight of each rating."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any

from builder.diagnostics import WrongCall, counted, listing
from builder.lookup.selection import choose_kind
from builder.model.answers import Answer, Bar, Csv, Json, Part, Table
from builder.model.entries import Entry
from builder.model.game import Game
from builder.simulation.figure_forms import intervals_of, values_of
from builder.systems.combat.balance.bestiary.ranking import rank
from builder.systems.combat.balance.bestiary.weights import COUNTED_RATINGS, Band, RankedFoe, Ranking, Weight
from builder.systems.combat.balance.lineups import name_of, party_in_words
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.commands.result_forms import FIGURES
from builder.systems.combat.commands.uncounted import Uncounted, uncounted, uncounted_in_words
from builder.systems.combat.commands.weigh_against import HeldAgainst, held_against, stated_values
from builder.systems.combat.load.fighters import bestiary_of
from builder.systems.combat.model.entries import FIGHTER
from builder.systems.combat.model.game import rules_of
from builder.systems.interface import Question

_WIDTH = 100
_BAR_WIDTH = 10
_METHOD = (
    "How many of each foe make a fight of each rating for {party}, with {tactics} tactics and a typical GM. "
    "Strength is about how many of the party it takes to beat each such foe in {wins:g}% of fights."
)
_ENOUGH_TO_JUDGE = 10  # foes
_NEARLY_ALL = 0.75
_DEADLY_GAME = (
    "Most of these foes are more than easy even alone. If your game is meant to be so dangerous, "
    'move the limits of the ratings, under "balance" and "ratings" in game.yaml.'
)
_NO_ACTIONS = "it has no actions, so any danger is all in its text"


def answer_weigh(question: Question) -> Answer:
    simulator = Simulator.for_job(question.job)
    game = simulator.game
    _refuse_a_party_of_drafts(game)
    entries = _chosen_foes(game, question.flags["kind"])
    field = question.flags["against"]
    stated = None if field is None else stated_values(game, entries, field)
    ranking = rank(simulator, entries)
    against = held_against(ranking, stated) if stated else None
    left_out = uncounted(game, (foe.address for foe in ranking.foes))
    if question.form == "screen":
        return Answer(list(_for_the_screen(simulator, ranking, against, left_out)))
    foes = _foes_data(ranking, against, left_out)
    if question.form == "csv":
        return Answer([Csv([_as_row(foe) for foe in foes])])
    asked = {"party": rules_of(game).party, "tactics": simulator.table, "gm": "typical", "limit": ranking.limit}
    return Answer([Json({**asked, "foes": foes, "against": against and against.as_data()})])


def _refuse_a_party_of_drafts(game: Game) -> None:
    for address in rules_of(game).party:
        if address not in game.entries:
            name = name_of(game, address)
            raise WrongCall(f'{name} is in the usual party, and is a draft; take away its "draft: true"')


def _chosen_foes(game: Game, typed: str | None) -> list[Entry]:
    if typed is None:
        return bestiary_of(game)
    kind = choose_kind(game, typed)
    if FIGHTER not in kind.roles:
        fighters = [one.id for one in game.kinds.values() if FIGHTER in one.roles]
        raise WrongCall(f"{kind.id} do not fight, so they cannot be weighed; choose {listing(fighters, 'or')}")
    return game.of(kind.id)


def _foes_data(ranking: Ranking, against: HeldAgainst | None, left_out: list[Uncounted]) -> list[dict[str, Any]]:
    """Give every foe the same keys, the strongest first, and those that could not be weighed last."""
    notes = {one.address: one.what for one in left_out}
    found: list[tuple[str, str, Weight | None]] = [*ranking.foes]
    for foe in ranking.unweighed:
        notes[foe.address] = [foe.reason or _NO_ACTIONS]
        found.append((foe.address, foe.name, None))
    foes = []
    for address, name, weight in found:
        kind, _, id_ = address.partition("/")
        data = {"kind": kind, "id": id_, "name": name, **_weight_data(weight), "not_counted": notes.get(address, [])}
        foes.append(data | against.foe_data(address) if against else data)
    return foes


def _weight_data(weight: Weight | None) -> dict[str, Any]:
    lacks = {word: weight.lack(word) for word in COUNTED_RATINGS} if weight else {}
    return {
        "weighed": weight is not None,
        "strength": round(weight.strength.value, 3) if weight else None,
        "strength_bound": (weight.strength.bound or None) if weight else None,
        **{word: weight.count(word) if weight else None for word in COUNTED_RATINGS},
        "no_count": {word: lack for word, lack in lacks.items() if lack},
        "stalemates": weight.is_drawn_out if weight else None,
        "bands": [_band_data(band) for band in weight.bands] if weight else [],
    }


def _band_data(band: Band) -> dict[str, Any]:
    return {
        "rating": band.rating,
        "fewest": band.fewest,
        "most": band.most,
        "fights": band.figures.fights,
        **values_of(band.figures, FIGURES),
        "intervals": intervals_of(band.figures, FIGURES),
    }


def _as_row(foe: dict[str, Any]) -> dict[str, Any]:
    row = {key: value for key, value in foe.items() if key != "bands"}
    row["no_count"] = "; ".join(f"{word}: {lack}" for word, lack in foe["no_count"].items())
    row["not_counted"] = "; ".join(foe["not_counted"])
    return row


def _for_the_screen(
    simulator: Simulator, ranking: Ranking, against: HeldAgainst | None, left_out: list[Uncounted]
) -> Iterator[Part]:
    if not (ranking.foes or ranking.unweighed):
        yield "There is no foe to weigh yet. Add an entry that has the fields which your combat names."
        return
    if ranking.foes:
        party = party_in_words(simulator.game, rules_of(simulator.game).party)
        yield fill(_METHOD.format(party=party, tactics=simulator.table, wins=simulator.limits.deadly_win), _WIDTH)
        yield ""
        yield _table(ranking, against, partly_counted={one.address for one in left_out})
        yield from _key(ranking, has_uncounted=bool(left_out))
        yield from uncounted_in_words(left_out)
    if ranking.unweighed:
        yield "\nNot weighed:"
    for foe in ranking.unweighed:
        yield fill(f"{foe.name}: {foe.reason or _NO_ACTIONS}.", _WIDTH, initial_indent="  ", subsequent_indent="    ")
    if against:
        yield ""
        yield from against.for_the_screen(partly_counted={one.address for one in left_out})


def _table(ranking: Ranking, against: HeldAgainst | None, partly_counted: set[str]) -> Table:
    strengths = [foe.weight.strength for foe in ranking.foes]
    longest_bar = max((one.value for one in strengths if one.bound != "more"), default=1)

    def row(foe: RankedFoe) -> list[object]:
        marks = ""
        if foe.address in partly_counted:
            marks += " *"
        if foe.weight.is_drawn_out:
            marks += " †"
        stated = [against.stated.in_words(foe.address)] if against else []
        strength = foe.weight.strength
        counts = [_count_in_words(foe.weight, word, ranking.limit) for word in COUNTED_RATINGS]
        bar = Bar(min(strength.value / longest_bar, 1), _BAR_WIDTH)
        return [foe.name + marks, *stated, *counts, strength.in_words, bar]

    field = [against.stated.label] if against else []
    headings = ["Foe", *field, *(word.capitalize() for word in COUNTED_RATINGS), "Strength", ""]
    title = f"{counted(len(ranking.foes), 'foe')}, the strongest first"
    return Table(title, headings, [row(foe) for foe in ranking.foes], left=1)


def _count_in_words(weight: Weight, word: str, limit: int) -> str:
    if band := weight.band(word):
        return band.in_words(limit)
    signs = {"one is too many": "<1", "none is enough": f">{limit}"}
    return signs.get(weight.lack(word) or "", "–")


def _key(ranking: Ranking, has_uncounted: bool) -> Iterator[str]:
    """Explain the signs that the table has."""
    lacks = {foe.weight.lack(word) for foe in ranking.foes for word in COUNTED_RATINGS}
    if "one is too many" in lacks:
        yield " <1  One of this foe is already harder than that."
    if "passed over" in lacks:
        yield "  –  No number gives that rating: one more foe takes the fight straight past it."
    if "none is enough" in lacks:
        yield f">{ranking.limit}  No number up to {ranking.limit} is enough, and no more were tried."
    if any(foe.weight.is_drawn_out for foe in ranking.foes):
        yield "  †  Its hardest rating comes mostly from fights that reach the round limit, and so are not won."
    if has_uncounted:
        yield "  *  Something of this foe's was not counted, so it may be more dangerous than this."
    too_hard = sum(foe.weight.lack("easy") == "one is too many" for foe in ranking.foes)
    if len(ranking.foes) >= _ENOUGH_TO_JUDGE and too_hard > _NEARLY_ALL * len(ranking.foes):
        yield fill(_DEADLY_GAME, _WIDTH, initial_indent="\n")
