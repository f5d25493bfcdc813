"""Makes fighters of a game's entries, and fights of those."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from builder.diagnostics import listing
from builder.dice.formulas import counts
from builder.dice.notation.tree import Node, Number, Place, Text
from builder.model.entries import Entry
from builder.model.game import Game
from builder.systems.combat.load.fields import Holder, action_holders, declared_in, fighter_holders
from builder.systems.combat.load.gaps import TooMuchToCheck, gaps_in
from builder.systems.combat.load.profiles import Profile, ProfileReader
from builder.systems.combat.model.entries import FIGHTER
from builder.systems.combat.model.fighters import MAX_FIGHTERS, Fighter, Matchup
from builder.systems.combat.model.game import all_encounters, party_of, rules_of


class CannotFight(Exception):
    """An entry lacks what the rules need, or a fight is past a limit. Its text is the reason."""


def fighter_of(game: Game, entry: Entry) -> Fighter:
    """Make a fighter of one of the usual party, or of an entry as that party's foe."""
    reader = ProfileReader(game)
    profile = reader.profile(entry)
    party = rules_of(game).party
    if entry.address in party:
        _refuse_flaws(game, [profile], [], only=entry)
    else:
        shown = [reader.profile(game.entries[address]) for address in dict.fromkeys(party) if address in game.entries]
        _refuse_flaws(game, shown, [profile], only=entry)
    return _completed(profile, reader, game)


def matchup_of(game: Game, foes: Mapping[str, int], party: Sequence[str] | None = None) -> Matchup:
    """Set up a fight from addresses. With no `party`, the usual one fights."""
    settings = rules_of(game)
    members = party or settings.party
    size = len(members) + sum(foes.values())
    if size > MAX_FIGHTERS:
        raise CannotFight(f"a fight may have {MAX_FIGHTERS} fighters at most, and this has {size}")
    reader = ProfileReader(game)
    profiles = {address: reader.profile(_entry_at(address, game)) for address in dict.fromkeys((*members, *foes))}
    _refuse_flaws(game, [profiles[one] for one in dict.fromkeys(members)], [profiles[one] for one in foes])
    fighters = {address: _completed(profile, reader, game) for address, profile in profiles.items()}
    return Matchup(
        rules=settings.fighting,
        party=tuple(fighters[address] for address in members),
        foes=tuple(fighters[address] for address, count in foes.items() for _ in range(count)),
        rounds=settings.balance.rounds,
    )


def bestiary_of(game: Game) -> list[Entry]:
    """List the entries that could be foes, though some may lack what the rules need.

    They are those of the kinds that no party is drawn from, or that encounters have foes of. None is in a party.
    """
    encounters = all_encounters(game)
    members = {*rules_of(game).party, *(address for one in encounters for address in party_of(game, one))}
    kinds = {kind.id for kind in game.kinds.values() if FIGHTER in kind.roles}
    of_foes = _kinds_of(address for encounter in encounters for address in encounter.foes)
    chosen = (kinds - _kinds_of(members)) | of_foes or kinds
    return [entry for entry in game.entries.values() if entry.kind in chosen and entry.address not in members]


def _kinds_of(addresses: Iterable[str]) -> set[str]:
    return {address.partition("/")[0] for address in addresses}


def _entry_at(address: str, game: Game) -> Entry:
    if address not in game.entries:
        name = game.hidden[address].name if address in game.hidden else address
        raise CannotFight(f"{name} is not in this edition of the game")
    return game.entries[address]


def _refuse_flaws(game: Game, party: list[Profile], foes: list[Profile], only: Entry | None = None) -> None:
    for profile in (*party, *foes):
        if profile.flaws and only in (None, profile.entry):
            raise CannotFight(f"{profile.entry.name} cannot fight: {profile.flaws[0].message}")
    try:
        gaps = [gap for gap in gaps_in(game, party, foes) if only in (None, gap.profile.entry)]
    except TooMuchToCheck as refusal:
        raise CannotFight(str(refusal)) from None
    if not gaps:
        return
    if gaps[0].flaw:
        raise CannotFight(gaps[0].flaw.message)
    words = [gap.word for gap in gaps if gap.who == gaps[0].who and not gap.flaw]
    raise CannotFight(f"{gaps[0].who} has no {listing(words, 'or')}")


def _completed(profile: Profile, reader: ProfileReader, game: Game) -> Fighter:
    """Fill in the values that a fighter lacks, which no rule comes to for them."""
    fighter = profile.fighter
    own = _blanks(reader.own_keys, fighter_holders(game.kinds))
    of_actions = _blanks(reader.action_keys, action_holders(game.kinds, rules_of(game).actions))
    actions = tuple(replace(action, values={**of_actions, **action.values}) for action in fighter.actions)
    return replace(fighter, values={**own, **fighter.values}, actions=actions)


def _blanks(keys: list[str], holders: list[Holder]) -> dict[str, Node]:
    words = {key for key in keys for one in declared_in(holders, key) if not counts(one.field)}
    return {key: Text(Place(), "") if key in words else Number(Place(), 0) for key in keys}
